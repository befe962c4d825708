"""The review queue as a team shares it out. It reads the two indexes, and no family's detail."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from operator import itemgetter

from veridict.deal.queue import is_speculative
from veridict.results.log import Force
from veridict.service.access.permits import Permit
from veridict.service.board.current import board_of
from veridict.service.board.log import logged
from veridict.service.board.points import Point, Section
from veridict.service.board.rows import Row
from veridict.service.board.snapshot import Board, Placed
from veridict.service.board.subjects import Subject
from veridict.service.discussion.kept import home_of, threads_of
from veridict.service.discussion.reading import Signs, team_of
from veridict.service.discussion.records import Spot, Thread

_SETTLED = float(len(Section))
"""The weight of a point that is listed only because it was assigned or raised."""
_place = itemgetter(0)


class Share(StrEnum):
    ALL = "all"
    MINE = "mine"
    UNASSIGNED = "unassigned"
    RAISED = "raised"


@dataclass(frozen=True, slots=True)
class Item:
    point: Point
    row: Row
    waits: bool
    """Whether the review itself asks for a decision on it."""
    speculative: bool
    """Whether its severity is only the worst that it could come to."""
    signs: Signs


class Agenda:
    """At one moment. Its cost grows with what was assigned or raised, not with the room."""

    def __init__(self, permit: Permit) -> None:
        self.board = board = board_of(permit)
        self._threads, self._team = threads_of(permit), team_of(permit)
        mine: list[Placed] = []
        raised: list[Placed] = []
        unassigned = list(board.queue)
        homes = {home_of(t, board) for t in self._threads.all if t.assignee or t.raised}
        for row in (board.rows[id] for id in homes if id):
            for n, (spot, own) in enumerate(self._threads.in_family(row).items()):
                signs, waiting = Signs.of(own, self._team), list(_waiting(board, row, spot))
                if signs.raised:
                    thread = next(each for each in own if each.raised)
                    raised.append(waiting[0] if waiting else _settled(board, row, thread, n))
                for place, _ in waiting if signs.assignee else ():
                    del unassigned[bisect_left(unassigned, place, key=_place)]
                if signs.assignee and signs.assignee.id == permit.user.id:
                    thread = next(each for each in own if each.assignee)
                    is_due = not (waiting or _is_decided(board, row, thread))
                    mine += [_settled(board, row, thread, n)] if is_due else waiting
        self.shares: dict[Share, Sequence[Placed]] = {
            Share.ALL: board.queue,
            Share.MINE: sorted(mine, key=_place),
            Share.UNASSIGNED: unassigned,
            Share.RAISED: sorted(raised, key=_place),
        }

    def items(self, share: Share, offset: int, limit: int) -> list[Item]:
        return list(map(self._item, self.shares[share][offset : offset + limit]))

    def position_of(self, share: Share, subject: Subject, stale: int | None = None) -> int | None:
        """Of that very point or, failing that, of another on its spot."""
        if (row := self.board.rows.get(subject.family_id or "")) is None:
            return None
        listed, spot = self.shares[share], Spot.of(subject)
        open_here = (place for place, _ in _waiting(self.board, row, spot))
        positions = {bisect_left(listed, place, key=_place) for place in open_here}
        positions.update(range(bisect_left(listed, (_SETTLED,), key=_place), len(listed)))
        points = [(n, listed[n][1]) for n in positions if n < len(listed)]
        alike = (
            (point.subject != subject, point.stale != stale, n)
            for n, point in points
            if (point.subject.family_id, Spot.of(point.subject)) == (subject.family_id, spot)
        )
        return best[-1] if (best := min(alike, default=None)) else None

    def _item(self, placed: Placed) -> Item:
        place, point = placed
        row = self.board.rows[point.subject.family_id or ""]
        own = self._threads.in_family(row).get(Spot.of(point.subject), [])
        speculative = place[0] == Section.PRESSING and is_speculative(place[1:])
        return Item(point, row, place[0] != _SETTLED, speculative, Signs.of(own, self._team))


def _waiting(board: Board, row: Row, spot: Spot) -> Iterator[Placed]:
    return (each for each in board.concluded.placed(row) if Spot.of(each[1].subject) == spot)


def _settled(board: Board, row: Row, thread: Thread, n: int) -> Placed:
    point = Point(thread.subject_in(row.id), "", False, thread.path, thread.name, "", "")
    return (_SETTLED, board.concluded.place_of(row), n), point


def _is_decided(board: Board, row: Row, thread: Thread) -> bool:
    """Since it was assigned."""
    later = (e for e in row.log if e.number > thread.assigned_after and e.status is Force.STANDS)
    subjects = (logged(board.log[e.number - 1], board).subject for e in later if e.ruling)
    return thread.spot in map(Spot.of, subjects)
