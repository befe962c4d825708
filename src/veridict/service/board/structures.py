"""What each structure sets off, with every decision up to this moment."""

from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass

from veridict.reports.outcomes import ACTIONS, TRIGGERED, Tally
from veridict.results.positions import Action, Structure
from veridict.service.board.listing import Listed
from veridict.service.board.ordering import STRENGTH
from veridict.service.board.rows import Row
from veridict.service.board.snapshot import Board

_AFFECTED, _CLEARED, _UNREAD = range(3)


@dataclass(frozen=True, slots=True)
class Comparison:
    tallies: tuple[Tally, ...]
    affected: Listed[Row]
    """The contracts that some structure sets off or leaves uncleared."""
    cleared: int
    """How many no structure does."""


def compare_structures(board: Board, chosen: Structure, offset: int, limit: int) -> Comparison:
    """The board must have a deal. The strongest results under `chosen` come first.

    The board keeps its orders across decisions, so counting in them takes no pass over the rows.
    """
    rows = board.in_order((Comparison, chosen), lambda row: _weight(row, chosen))
    cleared, unread = (bisect_left(rows, group, key=_group) for group in (_CLEARED, _UNREAD))
    return Comparison(
        tallies=tuple(_tally(board, structure, structure is chosen) for structure in Structure),
        affected=Listed(list(rows[offset : min(offset + limit, cleared)]), cleared),
        cleared=unread - cleared,
    )


def _tally(board: Board, structure: Structure, chosen: bool) -> Tally:
    def key(row: Row) -> tuple[bool, int, bool]:
        result = row.results[structure]
        return bool(row.unreadable), STRENGTH[result.action], result.settled

    def count(action: Action, settled: bool) -> int:
        wanted = (False, STRENGTH[action], settled)
        return bisect_right(rows, wanted, key=key) - bisect_left(rows, wanted, key=key)

    rows = board.in_order((Tally, structure), key)
    counts = Counter({action: count(action, False) + count(action, True) for action in ACTIONS})
    unsettled = Counter({action: count(action, False) for action in TRIGGERED})
    return Tally(structure, chosen, counts, unsettled)


def _group(row: Row) -> int:
    if row.unreadable:
        return _UNREAD
    return _CLEARED if all(r.action is Action.NONE for r in row.results.values()) else _AFFECTED


def _weight(row: Row, chosen: Structure) -> tuple[float, ...]:
    strongest = min(STRENGTH[result.action] for result in row.results.values())
    size = row.value.amount if row.value else 0.0
    return _group(row), STRENGTH[row.results[chosen].action], -size, strongest
