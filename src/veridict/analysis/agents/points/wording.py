"""A sentence as it is told in a point or a summary."""

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.obligations.excerpts import excerpt
from veridict.analysis.agents.obligations.statements import Statement

_LEAD_IN = 160


def whole(case: Case, statement: Statement) -> str:
    """With the lead-in that it completes, and the list that completes it."""
    lead_in = statement.words(0, statement.own)
    if len(lead_in) > 2 * _LEAD_IN:
        lead_in = excerpt(lead_in, _LEAD_IN)
    items = case.cut(statement.items).split() if statement.items else []
    return " ".join([lead_in, statement.words(statement.own), *items]).strip()
