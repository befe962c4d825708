"""The review log, with each entry's subject by its ids."""

from dataclasses import dataclass
from datetime import datetime
from functools import cache

from veridict.deal.decisions.records import Entry, Topic
from veridict.results.cells import Ruling
from veridict.results.log import Force
from veridict.service.access.permits import Permit
from veridict.service.board.current import board_of, on_board
from veridict.service.board.details import Detail
from veridict.service.board.listing import Listed
from veridict.service.board.rows import STRAYS
from veridict.service.board.snapshot import Board
from veridict.service.board.subjects import Subject, version_of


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


@dataclass(frozen=True, slots=True)
class Reviewable:
    entry: Logged
    counterparty: str
    version: str | None
    """Of its subject, if it can be withdrawn."""


def list_log(permit: Permit, offset: int, limit: int) -> Listed[Logged]:
    """The latest first."""
    board = board_of(permit)
    return Listed(_latest(board, offset, limit), len(board.log))


def list_reviewable(permit: Permit, offset: int, limit: int) -> Listed[Reviewable]:
    """The log, with what it takes to withdraw each entry."""

    def read(board: Board) -> Listed[Reviewable]:
        @cache
        def detail(family_id: str) -> Detail:
            return board.detail(permit.matter, family_id)

        def reviewable(entry: Logged) -> Reviewable:
            row = board.rows[entry.subject.family_id or STRAYS]
            holds = entry.ruling and entry.status in (Force.STANDS, Force.STALE)
            version = version_of(detail(row.id), entry.subject) if holds else None
            return Reviewable(entry, row.counterparty, version)

        return Listed(list(map(reviewable, _latest(board, offset, limit))), len(board.log))

    return on_board(permit, read)


def _latest(board: Board, offset: int, limit: int) -> list[Logged]:
    return [logged(entry, board) for entry in board.log[::-1][offset : offset + limit]]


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
