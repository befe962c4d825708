"""The contracts and documents that a question or a draft can be put to, found by their words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from veridict.results.documents import Status
from veridict.service.access.permits import Permit
from veridict.service.board.current import board_of
from veridict.service.board.rows import folded
from veridict.service.board.snapshot import Board
from veridict.service.refusals import NotReady

MOST_OFFERED = 40


class Among(StrEnum):
    CONTRACTS = "contracts"
    """Each with its amendments."""
    EVERYTHING = "everything"
    """The contracts, and then the documents that are no contract."""
    FILES = "files"


@dataclass(frozen=True, slots=True)
class Choice:
    id: str
    """Of its document, or of the first of a contract's."""
    name: str
    detail: str
    words: str
    later_ids: tuple[str, ...] = ()

    @property
    def ids(self) -> tuple[str, ...]:
        return self.id, *self.later_ids


@dataclass(frozen=True, slots=True)
class Choices:
    among: Among
    chosen: tuple[Choice, ...]
    offered: tuple[Choice, ...]
    more: int
    """How many others match."""
    lost: int
    """How many of those that were chosen are not in the matter."""


def choices_in(permit: Permit, among: Among, ids: Sequence[str] = (), words: str = "") -> Choices:
    """Raises `NotReady` before the first review."""
    everything = list(_all(board_of(permit), among))
    by_id = {id: each for each in everything for id in each.ids}
    chosen = dict.fromkeys(by_id[id] for id in ids if id in by_id)
    sought = folded(words).split()
    found = [c for c in everything if c not in chosen and all(word in c.words for word in sought)]
    offered = tuple(found[:MOST_OFFERED])
    lost = len(set(ids) - by_id.keys())
    return Choices(among, tuple(chosen), offered, len(found) - len(offered), lost)


def choices_if_reviewed(permit: Permit, among: Among, ids: Sequence[str]) -> Choices | None:
    try:
        return choices_in(permit, among, ids)
    except NotReady:
        return None


def _all(board: Board, among: Among) -> Iterator[Choice]:
    if among is not Among.FILES:
        yield from _contracts(board)
    statuses = {
        Among.CONTRACTS: (),
        Among.EVERYTHING: (Status.NOT_CONTRACT,),
        Among.FILES: (Status.REVIEWED, Status.NOT_CONTRACT, Status.CONTAINER),
    }[among]
    for file in board.setting.files:
        if file.document_id and file.status in statuses:
            folder, _, name = file.path.rpartition("/")
            yield Choice(file.document_id, name, folder, folded(file.path))


def _contracts(board: Board) -> Iterator[Choice]:
    for row in board.rows.values():
        ids = [file.id for file in row.documents if file.id]
        if ids and not row.unreadable:
            name = " · ".join(filter(None, (row.counterparty, row.title)))
            words = folded("\n".join((name, *(file.path for file in row.documents))))
            yield Choice(ids[0], name, row.documents[0].path, words, tuple(ids[1:]))
