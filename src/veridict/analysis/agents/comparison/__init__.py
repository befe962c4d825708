"""The comparison agent: departures from a clause library, and from the room's own form."""

from veridict.analysis.agents.comparison.deviations import with_deviations
from veridict.analysis.agents.comparison.form_terms import TermDifference
from veridict.analysis.agents.comparison.forms import (
    Change,
    Difference,
    Form,
    Member,
    WordChange,
    find_forms,
    form_of,
    on_one_form,
)
from veridict.analysis.agents.comparison.library import Entry, Library
from veridict.analysis.agents.comparison.loading import load_library
from veridict.analysis.agents.comparison.prevalence import Count, Prevalence
from veridict.analysis.agents.comparison.profiles import Profile, profile_of
from veridict.analysis.agents.comparison.roles import fallback_wording, standard_wording
from veridict.analysis.agents.comparison.scope import entries_for

__all__ = [
    "Change",
    "Count",
    "Difference",
    "Entry",
    "Form",
    "Library",
    "Member",
    "Prevalence",
    "Profile",
    "TermDifference",
    "WordChange",
    "entries_for",
    "fallback_wording",
    "find_forms",
    "form_of",
    "load_library",
    "on_one_form",
    "profile_of",
    "standard_wording",
    "with_deviations",
]
