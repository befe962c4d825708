"""The board as it stands now. Each call asks the store, so every server gives the same one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from threading import Lock
from typing import NamedTuple, TypeVar

from veridict.analysis.findings import State
from veridict.service.access.permits import Permit
from veridict.service.board import parts
from veridict.service.board.details import Detail
from veridict.service.board.snapshot import Board, Concluded
from veridict.service.memory import remembered
from veridict.service.refusals import NotFound, NotReady
from veridict.store.errors import Damaged

T = TypeVar("T")

_MATTERS_KEPT = 8
_MOST_TRIES = 5


class Ticket(NamedTuple):
    ticket: str
    check: str
    document_id: str
    provision: str


@dataclass(slots=True)
class Kept:
    """What this process holds of one matter."""

    board: Board | None = None
    tickets: tuple[tuple[str, int], Mapping[State, Sequence[Ticket]]] | None = None
    """The audit's lottery, after the part and the seed that it was made from."""
    loading: Lock = field(default_factory=Lock)
    deciding: Lock = field(default_factory=Lock)


def kept_for(permit: Permit) -> Kept:
    return remembered(permit.service, permit.matter.id, Kept, _MATTERS_KEPT)


def on_board(permit: Permit, use: Callable[[Board], T]) -> T:
    """Starts again if a new conclusion takes a part away while `use` is reading."""
    for _ in range(_MOST_TRIES):
        try:
            return use(_current(permit))
        except parts.Superseded:
            continue
    raise Damaged("a part of the board is missing")


def board_of(permit: Permit) -> Board:
    """For what needs only the index."""
    return on_board(permit, lambda board: board)


def detail_of(permit: Permit, board: Board, family_id: str) -> Detail:
    row = board.rows.get(family_id)
    if row is None or not row.documents:
        raise NotFound("There is no such family.")
    if row.unreadable:
        raise NotFound("This file could not be read, so it has no family and no cells.")
    return board.detail(permit.matter, family_id)


def _current(permit: Permit) -> Board:
    matter, kept = permit.matter, kept_for(permit)
    board = kept.board
    # The usual case takes no lock, so that readers never wait for one another.
    if (
        board
        and board.concluded.head == matter.memos.get(parts.HEAD)
        and not matter.decisions.entries(after=len(board.log))
    ):
        return board
    with kept.loading:
        if (head := matter.memos.get(parts.HEAD)) is None:
            raise NotReady("No review of this matter has finished yet.")
        board = kept.board
        known = board.log if board else ()
        log = [*known, *matter.decisions.entries(after=len(known))]
        if board is None:
            board = Board.of(Concluded(matter, head, None), log)
        elif board.concluded.head != head:
            board = board.under(Concluded(matter, head, board.concluded), log)
        kept.board = board = board.after(matter, log[len(board.log) :])
    return board
