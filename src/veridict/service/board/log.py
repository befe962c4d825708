"""The review log, with each entry's subject by its ids."""

from dataclasses import dataclass
from datetime import datetime

from veridict.deal.decisions.records import Entry, Topic
from veridict.results.cells import Ruling
from veridict.results.log import Force
from veridict.service.access.permits import Permit
from veridict.service.board.current import board_of
from veridict.service.board.listing import Listed
from veridict.service.board.snapshot import Board
from veridict.service.board.subjects import Subject


@dataclass(frozen=True, slots=True)
class Logged:
    number: int
    at: datetime
    by: str
    ruling: Ruling | None
    """None for a withdrawal."""
    withdraws: int | None
    subject: Subject
    path: str
    summary: str
    note: str | None
    status: Force
    reason: str | None
    """Why it no longer stands."""


def list_log(permit: Permit, offset: int, limit: int) -> Listed[Logged]:
    """The latest first."""
    board = board_of(permit)
    window = board.log[::-1][offset : offset + limit]
    return Listed([logged(entry, board) for entry in window], len(board.log))


def logged(entry: Entry, board: Board) -> Logged:
    row = board.rows[board.concluded.home_of(entry)]
    judged = next((each for each in row.log if each.number == entry.number), None)
    path, topic = judged.path if judged else entry.source.path, entry.about.topic
    ids = (file.id for file in row.documents if file.path == path)
    document_id = next(ids, None) if topic in (Topic.CELL, Topic.FAMILY) else None
    return Logged(
        number=entry.number,
        at=entry.at,
        by=entry.by,
        ruling=None if entry.withdraws else entry.ruling,
        withdraws=entry.withdraws,
        subject=Subject(topic, row.id or None, document_id, entry.about.key or None),
        path=path,
        summary=entry.summary,
        note=entry.note,
        status=judged.status if judged else Force.STALE,
        reason=judged.reason if judged else "A document of its family has changed.",
    )
