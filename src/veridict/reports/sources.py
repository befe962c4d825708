"""The workspace's `sources` folder: for each contract a text view and a copy of the original."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from veridict.documents.model import Document
from veridict.reports.digest import SOURCES, Row
from veridict.reports.html.text_view import TextView
from veridict.reports.writing import make_folder, remove_partial_files, write_atomically

_OURS = re.compile(r"[0-9a-f]{64}\.[a-z]+")


class Sources(Protocol):
    """Gives a reviewed document by its id."""

    def document(self, document_id: str) -> Document: ...

    def original(self, document_id: str) -> bytes: ...


def write_sources(rows: Sequence[Row], sources: Sources, folder: Path) -> None:
    """Writes what is missing or out of date, with one document in memory at a time."""
    make_folder(folder / SOURCES)
    for row in rows:
        if row.copy and not (folder / row.copy).exists():
            write_atomically(folder / row.copy, sources.original(row.document_id))
        view = TextView(row)
        if not view.is_saved_at(folder / row.text_view):
            write_atomically(folder / row.text_view, view.render(sources.document(row.document_id)))


def remove_other_sources(rows: Sequence[Row], folder: Path) -> None:
    """Drops the sources of contracts that left the room, and leaves a user's own files alone."""
    wanted = {folder / name for row in rows for name in (row.text_view, row.copy) if name}
    remove_partial_files(folder / SOURCES)
    for path in (folder / SOURCES).iterdir():
        if _OURS.fullmatch(path.name) and path not in wanted:
            # Windows refuses while a viewer has the file open; the next run removes it.
            with suppress(PermissionError):
                path.unlink()
