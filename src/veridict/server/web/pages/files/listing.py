"""One page of a matter's files, with those that need a lawyer first."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from veridict.documents.model import FlagKind
from veridict.documents.room import CLUTTER
from veridict.reports import wording
from veridict.results.documents import Status
from veridict.server.paging import Window
from veridict.server.web.pages.files.remedies import Remedy, remedy_for
from veridict.service.access.permits import Permit
from veridict.service.board.rows import folded
from veridict.service.uploads.files import file_id
from veridict.service.uploads.inventory import Item, inventory_of
from veridict.service.uploads.standings import UNREAD, FileStatus


class Shelf(StrEnum):
    """Each file is on one."""

    UNREAD = "unread"
    PARTLY = "partly"
    WAITING = "waiting"
    REVIEWED = "reviewed"
    OTHER = "other"
    CLUTTER = "clutter"


_LOOKS = {Shelf.REVIEWED: "good", Shelf.PARTLY: "warning"}
_NAMES = {
    Shelf.UNREAD: "Could not be read",
    Shelf.PARTLY: "Read in part",
    Shelf.WAITING: "Waiting",
    Shelf.REVIEWED: "Reviewed",
    Shelf.OTHER: "Set aside",
    Shelf.CLUTTER: "System files",
}
_RANKS = {Shelf.UNREAD: -2, Shelf.PARTLY: -1, Shelf.CLUTTER: 1}
"""The rest keep the order of the room, so that a row stays where it is as its status changes."""


@dataclass(frozen=True, slots=True)
class Line:
    id: str
    item: Item
    shelf: Shelf
    folder: str
    name: str
    status: str
    remedy: Remedy | None

    @property
    def look(self) -> str:
        return _LOOKS.get(self.shelf, "")


@dataclass(frozen=True, slots=True)
class Tab:
    shelf: Shelf
    name: str
    count: int


@dataclass(frozen=True, slots=True)
class Listing:
    files: int
    found: int
    """Of those, how many the search finds."""
    shown: int
    """Of those, how many are on the chosen shelf."""
    tabs: list[Tab]
    lines: list[Line]
    shelf: Shelf | None
    words: str
    window: Window

    @property
    def unread(self) -> list[Line]:
        return [line for line in self.lines if line.remedy]

    @property
    def rest(self) -> list[Line]:
        return [line for line in self.lines if not line.remedy]


def listing_of(permit: Permit, shelf: Shelf | None, words: str, window: Window) -> Listing:
    items, wanted = inventory_of(permit), folded(words).split()
    found = [(_shelf_of(item), item) for item in items if not wanted or _has(item, wanted)]
    counts = Counter(each for each, _ in found)
    shown = [pair for pair in found if shelf in (None, pair[0])]
    shown.sort(key=lambda pair: _RANKS.get(pair[0], 0))
    if window.offset >= len(shown):  # The last page has emptied, as "Waiting" does by itself.
        window = Window(max(len(shown) - 1, 0) // window.limit * window.limit, window.limit)
    return Listing(
        len(items),
        len(found),
        len(shown),
        [Tab(each, _NAMES[each], counts[each]) for each in Shelf if counts[each] or each is shelf],
        [_line(permit, *pair) for pair in shown[window.offset : window.offset + window.limit]],
        shelf,
        words,
        window,
    )


def _has(item: Item, wanted: list[str]) -> bool:
    text = folded(" ".join((item.path, item.title or "", *item.parties)))
    return all(word in text for word in wanted)


def _shelf_of(item: Item) -> Shelf:
    if item.reason in CLUTTER:
        return Shelf.CLUTTER
    if item.status in UNREAD:
        return Shelf.UNREAD
    if item.status in (FileStatus.UPLOADED, FileStatus.PENDING):
        return Shelf.WAITING
    if any(flag.kind is FlagKind.UNREAD_PAGES for flag in item.flags):
        return Shelf.PARTLY
    return Shelf.REVIEWED if item.status is FileStatus.REVIEWED else Shelf.OTHER


def _line(permit: Permit, shelf: Shelf, item: Item) -> Line:
    folder, _, name = item.path.rpartition("/")
    is_aside = shelf in (Shelf.OTHER, Shelf.CLUTTER)
    status = wording.STATUSES[Status(item.status)] if is_aside else _NAMES[shelf]
    remedy = remedy_for(item.reason) if shelf is Shelf.UNREAD else None
    return Line(file_id(permit.matter, item.path), item, shelf, folder, name, status, remedy)
