"""The vocabulary of instruments, read from wording.toml."""

import re
import tomllib
from importlib.resources import files

from veridict.analysis.particulars.instruments.records import Kind
from veridict.analysis.terms.patterns import joined

_WORDS = tomllib.loads((files(__package__) / "wording.toml").read_text("utf-8"))


def _cue(name: str) -> re.Pattern[str]:
    return re.compile(joined(_WORDS["cues"][name].strip()), re.IGNORECASE)


SERIES = [(Kind(kind), series) for kind, nouns in _WORDS["nouns"].items() for series in nouns]
NOUN = re.compile(
    r"\b(?:{})s?\b".format(
        "|".join(f"({joined(_WORDS['nouns'][kind][series].strip())})" for kind, series in SERIES)
    ),
    re.IGNORECASE,
)
"""Has one group for each of `SERIES`."""
TIES = _cue("ties")
UNTIES = _cue("unties")
LEFT_ALONE = _cue("left_alone")
ENCLOSED = _cue("enclosed")
LEFT_IN_FORCE = _cue("left_in_force")
AMENDS = _cue("amends")
FORMS_PART = _cue("forms_part")
MADE_UNDER = _cue("made_under")
RESTATES = _cue("restates")
GIVES_NOTICE = _cue("gives_notice")
CHANGES_TERMS = _cue("changes_terms")
COMMON_WORDS = frozenset(_WORDS["cues"]["common_words"].split())
