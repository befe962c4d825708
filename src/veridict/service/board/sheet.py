"""The grid as a person works it: its columns, a page of its rows, and what a filter would give."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar
from weakref import WeakKeyDictionary

from veridict.results.positions import Action, Structure
from veridict.service.access.permits import Permit
from veridict.service.board.briefs import CellState
from veridict.service.board.columns import ColumnShown, columns_on
from veridict.service.board.current import board_of
from veridict.service.board.listing import Selection, reader_of, selected, structure_of, window_of
from veridict.service.board.rows import Row
from veridict.service.board.snapshot import Board, Concluded
from veridict.service.refusals import NotReady
from veridict.store.firm.jobs import Jobs, Kind

T = TypeVar("T")

_IN_DOUBT = (CellState.UNSETTLED, CellState.UNREADABLE)


@dataclass(frozen=True, slots=True)
class Census:
    families: int
    unreadable: int
    has_values: bool


@dataclass(frozen=True, slots=True)
class Leaf:
    """One page of rows."""

    rows: Sequence[Row]
    offset: int
    limit: int
    total: int
    doubtful: int
    """How many more would match if their cell or action, which is in doubt, went the other way."""


@dataclass(frozen=True, slots=True)
class Sheet:
    """At one moment, so that the headings and the rows agree."""

    board: Board
    columns: Sequence[ColumnShown]
    census: Census

    @property
    def structure(self) -> Structure | None:
        """None without a deal."""
        return structure_of(self.board)

    def leaf(self, selection: Selection, offset: int, limit: int, holding: str = "") -> Leaf:
        """The page with the family `holding`, if it is selected. Past the end, the last page."""
        wider = with_doubts(selection)
        possible = selected(self.board, wider)
        rows = possible if wider == selection else selected(self.board, selection, possible)
        if holding and (place := _place_of(holding, rows, selection.reverse)) is not None:
            offset = place // limit * limit
        if offset >= len(rows):
            offset = max(len(rows) - 1, 0) // limit * limit
        window = window_of(rows, selection.reverse, offset, limit)
        return Leaf(window, offset, limit, len(rows), len(possible) - len(rows))

    def count(self, selection: Selection, by: Callable[[Row], T]) -> Counter[T]:
        return Counter(map(by, selected(self.board, selection)))

    def count_states(self, selection: Selection, named: str) -> dict[CellState, int]:
        """As the filter counts them: what a lawyer corrected is also found, or not found."""
        briefs = self.count(selection, reader_of(self.board, named))
        return {
            state: sum(n for brief, n in briefs.items() if brief.is_any((state,)))
            for state in CellState
        }


_censuses: WeakKeyDictionary[Concluded, Census] = WeakKeyDictionary()


def sheet_of(permit: Permit) -> Sheet | None:
    """None before the first review has finished."""
    try:
        board = board_of(permit)
    except NotReady:
        return None
    if (census := _censuses.get(board.concluded)) is None:
        census = _censuses[board.concluded] = _census(board.rows.values())
    return Sheet(board, columns_on(permit, board), census)


def work_under_way(permit: Permit) -> set[Kind]:
    """The kinds of job that will change the grid."""
    jobs = Jobs(permit.service.engine).open_in(permit.matter.id)
    return {job.kind for job in jobs} - {Kind.DRAFT}


def with_doubts(selection: Selection) -> Selection:
    """A list of the contracts with a clause must not pass for whole while others may have it."""
    cells = {
        named: tuple(dict.fromkeys((*states, *_IN_DOUBT))) if CellState.FOUND in states else states
        for named, states in selection.cells.items()
    }
    actions = selection.actions
    if Action.REVIEW not in actions and set(actions) - {Action.NONE}:
        actions = (*actions, Action.REVIEW)
    return replace(selection, cells=cells, actions=actions)


def _place_of(family_id: str, rows: Sequence[Row], reverse: bool) -> int | None:
    ordered = reversed(rows) if reverse else rows
    return next((n for n, row in enumerate(ordered) if row.id == family_id), None)


def _census(rows: Iterable[Row]) -> Census:
    listed = [row for row in rows if row.documents]
    unreadable = sum(bool(row.unreadable) for row in listed)
    return Census(len(listed) - unreadable, unreadable, any(row.value for row in listed))
