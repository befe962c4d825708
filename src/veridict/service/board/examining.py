"""A subject with all that surrounds it, from one reading of the board.

What a page shows and the version that it names must never come from two.
"""

from dataclasses import dataclass, replace
from itertools import chain

from veridict.analysis.provisions import provisions
from veridict.deal.decisions.records import About, Topic
from veridict.service.access.permits import Permit
from veridict.service.board.cells import cell_subject, own_column
from veridict.service.board.current import detail_of, on_board
from veridict.service.board.details import Detail, Setting
from veridict.service.board.log import Logged, logged
from veridict.service.board.rows import STRAYS, Row
from veridict.service.board.snapshot import Board
from veridict.service.board.subjects import Held, Subject, held, history_of, version_of
from veridict.service.refusals import NotFound


@dataclass(frozen=True, slots=True)
class Dossier:
    """One family. That of a file which could not be read has an empty detail."""

    row: Row
    detail: Detail
    setting: Setting


@dataclass(frozen=True, slots=True)
class Examined(Dossier):
    subject: Subject
    version: str
    thing: Held | None
    """None if it has gone, as a flag does that is no longer raised."""
    decisions: tuple[Logged, ...]
    """Oldest first."""


def examine_family(permit: Permit, family_id: str) -> Dossier:
    return on_board(permit, lambda board: _dossier(permit, board, family_id))


def examine_cell(permit: Permit, family_id: str, key: str, document_id: str | None) -> Dossier:
    def read(board: Board) -> Dossier:
        if (dossier := _dossier(permit, board, family_id)).row.unreadable:
            return dossier
        return _examined(dossier, board, cell_subject(dossier.detail, key, document_id))

    return on_board(permit, read)


def examine_column(permit: Permit, family_id: str, column_id: str) -> Dossier:
    def read(board: Board) -> Dossier:
        if (dossier := _dossier(permit, board, family_id)).row.unreadable:
            return dossier
        key = own_column(board, column_id).key
        return _examined(dossier, board, Subject(Topic.COLUMN, family_id, key=key))

    return on_board(permit, read)


def examine(permit: Permit, subject: Subject) -> Dossier:
    """A document is followed to the family that it has since joined."""
    if not subject.is_whole:
        raise NotFound("There is no such point.")

    def read(board: Board) -> Dossier:
        home = subject.family_id
        if subject.document_id and (path := board.concluded.path_of(subject.document_id)):
            home = _home_of(board, path, home)
        if home is None:
            strays = Dossier(board.rows[STRAYS], board.detail(permit.matter, STRAYS), board.setting)
            return _examined(strays, board, subject)
        if (dossier := _dossier(permit, board, home)).row.unreadable:
            return dossier
        return _examined(dossier, board, replace(subject, family_id=home))

    return on_board(permit, read)


def _home_of(board: Board, path: str, named: str | None) -> str | None:
    rows = chain(filter(None, [board.rows.get(named or STRAYS)]), board.rows.values())
    return next((row.id for row in rows if any(f.path == path for f in row.documents)), named)


def _dossier(permit: Permit, board: Board, family_id: str) -> Dossier:
    if (row := board.rows.get(family_id)) and row.unreadable:
        return Dossier(row, Detail(), board.setting)
    detail = detail_of(permit, board, family_id)
    return Dossier(board.rows[family_id], detail, board.setting)


def _examined(dossier: Dossier, board: Board, subject: Subject) -> Examined:
    detail, thing = dossier.detail, held(dossier.detail, subject)
    entries = history_of(detail, subject)
    if detail.family is None:
        entries = [entry for entry in detail.log if About.spelt(entry.about) == subject.about]
    if subject.topic in (Topic.CELL, Topic.IN_FORCE) and subject.key not in provisions():
        thing = None
    could_have_gone = entries or (detail.family and subject.topic is Topic.FLAG)
    if thing is None and not could_have_gone:
        raise NotFound("The review no longer has this point.")
    decisions = tuple(logged(board.log[entry.number - 1], board) for entry in entries)
    version = version_of(detail, subject)
    return Examined(dossier.row, detail, dossier.setting, subject, version, thing, decisions)
