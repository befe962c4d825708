"""Each kind of open point, put as a question."""

from collections.abc import Sequence

from veridict.analysis.findings import State
from veridict.deal.decisions.records import About, Topic
from veridict.deal.decisions.wording import answer, provision_name, spaced
from veridict.results.cells import Cell, Evidence
from veridict.results.deal import RedFlag
from veridict.results.families import Family, Member
from veridict.results.positions import Position
from veridict.results.queue import Question

_PERHAPS_MISREAD = " The clause may have been misread."
_PERHAPS_MISSED = " The clause was not found, but cannot be ruled out."


def on_cell(family: Family, path: str | None, key: str, cell: Cell, why: str = "") -> Question:
    """With no `path`, on the terms in force."""
    found = cell.state is State.FOUND
    if not cell.settled:
        why += _PERHAPS_MISREAD if found else _PERHAPS_MISSED
    if found and cell.open_terms:
        why += f" Open terms: {', '.join(cell.open_terms)}."
    return Question(
        path=path or family.documents[0],
        about=str(About(Topic.CELL if path else Topic.IN_FORCE, key)),
        family=family.id,
        provision=key,
        title=provision_name(key) + ("" if path else " in force"),
        answer=answer(key, cell.state, cell.terms),
        reason=why,
        evidence=_best(cell.evidence),
    )


def on_member(family: Family, member: Member) -> Question:
    other = next((path for path in family.documents if path != member.path), None)
    return Question(
        path=member.path,
        about=str(About(Topic.FAMILY)),
        family=family.id,
        title="Family",
        answer=f"belongs with {other}" if other else "stands alone",
        reason="Its place is in doubt, and the terms in force depend on it.",
        evidence=member.link,
    )


def on_action(family: Family, position: Position) -> Question:
    return Question(
        path=family.documents[0],
        about=str(About(Topic.ACTION)),
        family=family.id,
        title="Action",
        answer=spaced(position.action),
        reason=position.reason,
        evidence=_best(position.evidence),
    )


def on_flag(family: Family, flag: RedFlag) -> Question:
    return Question(
        path=family.documents[0],
        about=str(About(Topic.FLAG, flag.issue)),
        family=family.id,
        title=flag.title,
        answer=flag.finding,
        reason=flag.doubt or "The flag is not settled.",
        severity=flag.severity,
        evidence=_best(flag.evidence),
    )


def _best(evidence: Sequence[Evidence]) -> Evidence | None:
    return evidence[0] if evidence else None
