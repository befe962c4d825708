"""Whether the whole contract bears out a claim that something is not in it."""

import re

from veridict.analysis.agents.caps.statements import Statements
from veridict.analysis.agents.case import Case
from veridict.analysis.agents.risks.catalogue import Rule
from veridict.analysis.findings import State
from veridict.documents.model import FlagKind

_UNLIKELY = 0.05
"""The greatest chance of a provision being there at which it counts as absent."""
_PARTLY_READ = (
    FlagKind.UNREAD_PAGES,
    FlagKind.WEAK_SCAN,
    FlagKind.OTHER_LANGUAGE,
    FlagKind.SEVERAL_AGREEMENTS,
)
_DEPENDENT_TITLE = re.compile(
    r"(?i)\bamendment|addendum|supplement|joinder|side letter|statement of work|order form"
    r"|work order|\bschedule|modification|extension|\bsow\b"
)
_REST_STANDS = re.compile(
    r"except as (?:\w+ ){0,3}(?:amended|modified) (?:hereby|herein|by this)"
    r"|(?:is|are) hereby amended (?:by|to|as)|governed by the (?:terms of the )?master"
)


def stands_alone(case: Case) -> bool:
    """False for an amendment or an order, and for a document that was not read in full."""
    if case.contract.document.has_flag(*_PARTLY_READ):
        return False
    title = case.contract.facts.title or ""
    dependent = _DEPENDENT_TITLE.search(title) or _REST_STANDS.search(case.once(Statements).lowered)
    return "restate" in title.lower() or not dependent


def is_absent(case: Case, rule: Rule) -> bool:
    if rule.claims_absence and not case.once(stands_alone):
        return False
    if not all(_surely_not_found(case, provision) for provision in rule.unless_found):
        return False
    return not (rule.unless_anywhere and rule.unless_anywhere.search(case.once(Statements).lowered))


def _surely_not_found(case: Case, provision: str) -> bool:
    finding = case.findings.get(provision)
    if finding is None or finding.state is State.FOUND:
        return False
    return finding.probability <= _UNLIKELY and not finding.doubts
