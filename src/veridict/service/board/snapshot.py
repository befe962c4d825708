"""A board at one revision and one length of the log. Threads share it: a change makes a new one."""

from bisect import bisect_left, insort
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import itemgetter
from typing import TypeVar

from veridict.analysis.agents.records import Severity
from veridict.deal.decisions.records import Entry
from veridict.deal.decisions.staleness import Whereabouts
from veridict.deal.playbook import Playbook, load_playbook
from veridict.service.board import parts
from veridict.service.board.details import Detail, Setting
from veridict.service.board.points import Point
from veridict.service.board.readvising import readvised
from veridict.service.board.rows import STRAYS, Row, row_of
from veridict.store.errors import Damaged
from veridict.store.matter import Matter

T = TypeVar("T")

Placed = tuple[tuple[float, ...], Point]
SortKey = Callable[[Row], tuple[float | str, ...]]
_place = itemgetter(0)


class Concluded:
    """The stored parts that a process keeps in memory."""

    def __init__(self, matter: Matter, head: parts.Head, earlier: "Concluded | None") -> None:
        self.head = head
        same = earlier and earlier.head.setting == head.setting
        self.setting: Setting = (
            earlier.setting
            if earlier and same
            else parts.read_part(matter, parts.SETTING, head.setting)
        )
        known = earlier.slices if earlier else {}
        self.slices: dict[str, tuple[Row, ...]] = {
            digest: known.get(digest) or parts.read_part(matter, parts.SLICE, digest)
            for digest in head.index
        }
        self.changed = self._changed_since(earlier) if earlier and same else None
        """The rows that differ from the earlier conclusion's. None if more than rows do."""
        self.places: dict[str, int]
        self.rows: dict[str, Row]
        self._homes: dict[str, str]
        self._where: Whereabouts
        if earlier and self.changed is not None:
            self.places, self._homes, self._where = earlier.places, earlier._homes, earlier._where
            self.rows = earlier.rows | self.changed
        else:
            self._index()

    def _changed_since(self, earlier: "Concluded") -> dict[str, Row] | None:
        def only_in(one: Concluded, other: Concluded) -> dict[str, Row]:
            own = (rows for digest, rows in one.slices.items() if digest not in other.slices)
            return {row.id: row for rows in own for row in rows}

        new, old = only_in(self, earlier), only_in(earlier, self)
        if new.keys() != old.keys() or any(new[id].documents != old[id].documents for id in new):
            return None
        return {id: row for id, row in new.items() if row != old[id]}

    def _index(self) -> None:
        self.places = {file.path: n for n, file in enumerate(self.setting.files)}
        rows = sorted((row for rows in self.slices.values() for row in rows), key=self.place_of)
        self.rows = {row.id: row for row in rows}
        self._homes = {file.path: row.id for row in rows for file in row.documents if row.detail}
        self._where = Whereabouts(self.setting.files)

    @cached_property
    def playbook(self) -> Playbook:
        return load_playbook(self.setting.playbook)

    @cached_property
    def watched(self) -> dict[str, Severity]:
        return self.playbook.watched()

    def place_of(self, row: Row) -> int:
        return self.places[row.documents[0].path] if row.documents else -1

    def home_of(self, entry: Entry) -> str:
        return self._homes.get(self._where.of(entry) or "", STRAYS)

    def home_of_document(self, document_id: str) -> str:
        return self._homes[self._where.paths[document_id]]

    def path_of(self, document_id: str) -> str | None:
        return self._where.paths.get(document_id)

    def placed(self, row: Row) -> Iterator[Placed]:
        place = self.place_of(row)
        return (((*weight, place, n), point) for n, (weight, point) in enumerate(row.points))


@dataclass(frozen=True, eq=False)
class Board:
    concluded: Concluded
    log: Sequence[Entry]
    rows: Mapping[str, Row]
    """In the order of the room."""
    queue: Sequence[Placed]
    revised: Mapping[str, Detail | None] = field(default_factory=dict)
    """The families decided on since the conclusion. None where a document has since gone."""
    orders: dict[Hashable, tuple[SortKey, list[Row]]] = field(default_factory=dict)
    """The rows in each order that was asked for."""

    @classmethod
    def of(cls, concluded: Concluded, log: Sequence[Entry]) -> "Board":
        """As concluded: the entries of `log` that came later are left for `after`."""
        queue = [point for row in concluded.rows.values() for point in concluded.placed(row)]
        queue.sort(key=_place)
        return cls(concluded, log[: concluded.head.decisions], concluded.rows, queue)

    def under(self, concluded: Concluded, log: Sequence[Entry]) -> "Board":
        """Like `of`, for the next conclusion. One follows each decision, and changes few rows."""
        if concluded.changed is None:
            return Board.of(concluded, log)
        board = self._with(concluded.rows[id] for id in {*concluded.changed, *self.revised})
        return replace(board, concluded=concluded, log=log[: concluded.head.decisions], revised={})

    @property
    def setting(self) -> Setting:
        return self.concluded.setting

    def in_order(self, name: Hashable, key: SortKey) -> Sequence[Row]:
        """Sorted once for each name. Ties keep the order of the room."""
        place_of = self.concluded.place_of

        def whole(row: Row) -> tuple[float | str, ...]:
            return *key(row), place_of(row)

        if name not in self.orders:
            listed = (row for row in self.rows.values() if row.documents)
            self.orders[name] = whole, sorted(listed, key=whole)
        return self.orders[name][1]

    def detail(self, matter: Matter, family_id: str) -> Detail:
        stored = self.rows[family_id].detail
        return self.revised.get(family_id) or parts.read_part(matter, parts.DETAIL, stored)

    def is_intact(self, matter: Matter, detail: Detail) -> bool:
        """Whether the family can be advised on again before the next conclusion."""
        return bool(self.revised.get(detail.id or STRAYS, True)) and _is_still_stored(
            matter, detail
        )

    def after(self, matter: Matter, later: Sequence[Entry]) -> "Board":
        if not later:
            return self
        concluded, log = self.concluded, [*self.log, *later]
        touched: dict[str, list[Entry]] = {concluded.home_of(entry): [] for entry in later}
        for entry in log:
            touched.get(concluded.home_of(entry), []).append(entry)
        details = {id: self._readvised(matter, id, entries) for id, entries in touched.items()}
        board = self._with(
            row_of(detail, self.rows[id].detail, self.setting, concluded.watched)
            for id, detail in details.items()
            if detail
        )
        return replace(board, log=log, revised={**self.revised, **details})

    def _with(self, changed: Iterable[Row]) -> "Board":
        """Each row in place of its namesake, in the queue and in every order too."""
        rows, queue, placed = dict(self.rows), list(self.queue), self.concluded.placed
        orders = {name: (key, list(order)) for name, (key, order) in self.orders.copy().items()}
        for new in changed:
            old, rows[new.id] = rows[new.id], new
            _exchange(queue, placed(old), placed(new), _place)
            for key, order in orders.values() if old.documents else ():
                _exchange(order, [old], [new], key)
        return replace(self, rows=rows, queue=queue, orders=orders)

    def _readvised(self, matter: Matter, id: str, entries: Sequence[Entry]) -> Detail | None:
        detail = parts.read_part(matter, parts.DETAIL, self.rows[id].detail)
        try:
            return readvised(detail, entries, self.setting, self.concluded.playbook, matter)
        except Damaged:
            # A document that is being removed or read again must not cost the rest of the board.
            if _is_still_stored(matter, detail):
                raise
            return None


def _exchange(
    order: list[T], old: Iterable[T], new: Iterable[T], key: Callable[[T], tuple[float | str, ...]]
) -> None:
    """No two items of `order` have the same key."""
    for item in old:
        del order[bisect_left(order, key(item), key=key)]
    for item in new:
        insort(order, item, key=key)


def _is_still_stored(matter: Matter, detail: Detail) -> bool:
    work = (matter.find_work(file.document_id or "") for file in detail.files)
    return all(each and each.finished for each in work)
