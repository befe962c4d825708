"""A page of rows, in the words and signs that its cells have room for."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from veridict.deal.decisions.records import About, Topic
from veridict.deal.flags.figures import round_money
from veridict.reports import wording
from veridict.reports.calendar.diary import LIVES
from veridict.reports.outcomes import ACTIONS, TRIGGERED
from veridict.results.cells import Ruling
from veridict.results.dates import Life
from veridict.results.log import Force
from veridict.results.positions import Action, Structure
from veridict.server.web.pages.grid.headings import Heading, Nature
from veridict.service.board.briefs import Brief, CellState
from veridict.service.board.rows import Row
from veridict.service.discussion.reading import Signs
from veridict.service.discussion.records import Spot

Discussed = Mapping[tuple[str, Spot], Signs]

_ACTION_LOOKS = {
    Action.CONSENT: "alert",
    Action.TERMINATION_RIGHT: "alert",
    Action.PAYMENT: "alert",
    Action.NOTICE: "mild",
    Action.REVIEW: "warning",
}
_NOT_FOUND = {CellState.UNSETTLED: "Not ruled out", CellState.UNREADABLE: "Not all was read"}


class Sign(NamedTuple):
    words: str
    look: str = ""


class Cell(NamedTuple):
    text: str = ""
    look: str = ""
    state: CellState | None = None
    tag: Sign | None = None
    signs: tuple[Sign, ...] = ()
    issue: str = ""
    """Of the flag that it shows."""


@dataclass(frozen=True, slots=True)
class Line:
    row: Row
    name: str
    title: str
    facts: str
    cells: Sequence[Cell]
    """Empty for a file that could not be read."""


_UNSETTLED = Sign("Unsettled", "doubt")
_CONFIRMED, _CORRECTED = Sign("✓ Confirmed", "decided"), Sign("Corrected", "decided")
_ABSENT = Cell(wording.NOT_FOUND, CellState.NOT_FOUND, CellState.NOT_FOUND)


@dataclass(frozen=True, slots=True)
class Lines:
    headings: Sequence[Heading]
    structure: Structure | None
    is_deals_own: bool
    """Whether that structure is, since a lawyer decides the action under it alone."""
    discussed: Discussed
    is_filling: bool

    def of(self, row: Row) -> Line:
        if row.unreadable:
            return Line(row, row.title, row.documents[0].path.rpartition("/")[0], "", ())
        discussed = {spot: signs for (id, spot), signs in self.discussed.items() if id == row.id}
        cells = [self._cell(row, heading, discussed) for heading in self.headings[1:]]
        title = row.title or row.documents[0].path
        name, title = (row.counterparty, title) if row.counterparty else (title, "")
        return Line(row, name, title, " · ".join(_facts(row)), cells)

    def _cell(self, row: Row, heading: Heading, discussed: Mapping[Spot, Signs]) -> Cell:
        if heading.is_pending:
            return Cell("Filling in…" if self.is_filling else "Not filled in", "pending")
        if heading.has_states:
            brief = row.column(heading.own.key) if heading.own else row.cell(heading.key)
            return _answer(
                brief, heading, _said([discussed.get(heading.spot)]) if discussed else ()
            )
        match heading.nature:
            case Nature.ACTION if self.structure:
                ruled = _ruled(row, About(Topic.ACTION, "")) if self.is_deals_own else ()
                said = _said([discussed.get(Spot(Topic.ACTION))])
                return _action(row, self.structure, (*ruled, *said))
            case Nature.FLAG:
                own = [signs for spot, signs in discussed.items() if spot.topic is Topic.FLAG]
                return _flag(row, _said(own))
            case Nature.VALUE:
                return _value(row)
            case _:
                return _term(row)


def _facts(row: Row) -> Iterator[str]:
    if row.contract_type:
        yield row.contract_type
    if len(row.documents) > 1:
        yield wording.counted(len(row.documents), "document")
    if row.points:
        yield wording.counted(len(row.points), "open point")


def _answer(brief: Brief, heading: Heading, said: tuple[Sign, ...]) -> Cell:
    state = brief.state
    if state is CellState.NOT_FOUND and not (brief.decided or said):
        return _ABSENT
    text = brief.answer if brief.found else _NOT_FOUND.get(state, brief.answer)
    # The heading has said that much, and the cell has little room.
    if (rest := text.removeprefix(f"On a {heading.name.lower()} ")) != text:
        text = wording.capitalised(rest)
    return Cell(text, state, state, signs=(*_standing(brief), *said))


def _standing(brief: Brief) -> Iterator[Sign]:
    if brief.state in (CellState.UNSETTLED, CellState.UNREADABLE):
        if brief.found:
            yield _UNSETTLED
        return
    if brief.state is CellState.CORRECTED:
        yield _CORRECTED
    elif brief.decided:
        yield _CONFIRMED
    if brief.open:
        yield Sign("Open terms", "doubt")


def _ruled(row: Row, about: About) -> tuple[Sign, ...]:
    standing = (e for e in reversed(row.log) if e.status is Force.STANDS and e.about == str(about))
    if (ruling := next((entry.ruling for entry in standing if entry.ruling), None)) is None:
        return ()
    return (_CONFIRMED if ruling is Ruling.CONFIRMED else _CORRECTED,)


def _said(discussed: Sequence[Signs | None]) -> tuple[Sign, ...]:
    signs, said = list(filter(None, discussed)), []
    if any(each.raised for each in signs):
        said.append(Sign("Raised", "raised"))
    if comments := sum(each.comments for each in signs):
        said.append(Sign(wording.counted(comments, "comment"), "said"))
    if assignee := next((each.assignee for each in signs if each.assignee), None):
        said.append(Sign(f"For {assignee.name}", "said"))
    return tuple(said)


def _action(row: Row, structure: Structure, said: tuple[Sign, ...]) -> Cell:
    result = row.results[structure]
    if result.action is Action.NONE:
        return Cell(result.label, "faint", signs=said)
    doubt = [_UNSETTLED] * (result.action in TRIGGERED and not result.settled)
    tag = Sign(ACTIONS[result.action], _ACTION_LOOKS[result.action])
    return Cell(tag=tag, signs=(*doubt, *said))


def _flag(row: Row, said: tuple[Sign, ...]) -> Cell:
    if not row.severity:
        return Cell("None", "faint", signs=said)
    flag = row.gravest
    doubt = [_UNSETTLED] if flag and not flag.settled else []
    ruled = _ruled(row, About(Topic.FLAG, flag.issue)) if flag else ()
    more = [Sign(f"+{row.flags - 1} more")] if row.flags > 1 else []
    return Cell(
        text=flag.title if flag else "",
        tag=Sign(row.severity.capitalize(), row.severity),
        signs=(*doubt, *ruled, *more, *said),
        issue=flag.issue if flag else "",
    )


def _value(row: Row) -> Cell:
    if not row.value:
        return Cell("Not listed", "faint figure")
    amount = round_money(row.value.amount, row.value.currency)
    return Cell(amount, "figure", signs=(Sign(f"No. {row.value.rank:,}"),))


def _term(row: Row) -> Cell:
    if row.status in (None, Life.UNKNOWN):
        return Cell("Not established", "faint")
    text, tenure = LIVES[row.status or Life.UNKNOWN], row.tenure
    if tenure.expiry and row.status is Life.IN_FORCE:
        text += f" to {wording.day(tenure.expiry)}" + ", renewing" * tenure.renews
    return Cell(text, signs=() if tenure.settled else (_UNSETTLED,))
