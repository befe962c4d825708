"""A cell or an action in the few words that a grid has room for."""

from collections.abc import Container
from dataclasses import dataclass
from enum import StrEnum

from veridict.analysis.findings import Doubt, State
from veridict.reports import wording
from veridict.reports.answers import answer_for
from veridict.reports.columns import answer_of
from veridict.reports.outcomes import result_in_words, result_of
from veridict.results.cells import Cell, Ruling
from veridict.results.columns import ColumnCell
from veridict.results.positions import Action, Outcome


class CellState(StrEnum):
    FOUND = "found"
    NOT_FOUND = "not_found"
    UNSETTLED = "unsettled"
    CORRECTED = "corrected"
    UNREADABLE = "unreadable"
    """Not found in what was read, but some or all of the document was not read."""


@dataclass(frozen=True, slots=True)
class Brief:
    state: CellState
    found: bool
    """On the best reading, or as a lawyer decided."""
    answer: str
    open: bool = False
    """Whether it, or one of its terms, waits for a lawyer."""
    decided: bool = False

    def is_any(self, states: Container[CellState]) -> bool:
        """Whoever asks for the found clauses wants those that a lawyer found too."""
        if self.state in states:
            return True
        return self.decided and (CellState.FOUND if self.found else CellState.NOT_FOUND) in states


@dataclass(frozen=True, slots=True)
class Result:
    action: Action
    """`review` also for a `none` that is not settled, which must not be taken for cleared."""
    settled: bool
    label: str


ABSENT = Brief(CellState.NOT_FOUND, False, wording.NOT_FOUND)
UNREAD = Brief(CellState.UNREADABLE, False, "Not read", open=True)


def brief_of(key: str, cell: Cell | ColumnCell) -> Brief:
    found = cell.state is State.FOUND
    ruling = cell.mark.ruling if cell.mark and not cell.mark.stale else None
    state = CellState.FOUND if found else CellState.NOT_FOUND
    if ruling not in (None, Ruling.CONFIRMED):
        state = CellState.CORRECTED
    if not cell.settled:
        unread = isinstance(cell, Cell) and not found and Doubt.UNREAD_TEXT in cell.unmeasured
        state = CellState.UNREADABLE if unread else CellState.UNSETTLED
    if isinstance(cell, ColumnCell):
        return Brief(state, found, answer_of(cell).text, not cell.settled, bool(ruling))
    answer = answer_for(key, cell).text if found else wording.NOT_FOUND
    waits = not cell.settled or (found and bool(cell.open_terms))
    return Brief(state, found, answer, waits, bool(ruling))


def result_for(outcome: Outcome | None) -> Result:
    return Result(result_of(outcome), bool(outcome and outcome.settled), result_in_words(outcome))
