"""Taking a backup while servers and workers go on.

Matters share nothing, so each is copied at a moment of its own: its rows in one snapshot, and then
its blobs. A blob is written before the row that needs it, so none is missing unless it was removed
meanwhile. Every removal leaves a mark, and the matter is then copied again.
"""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TextIO

import sqlalchemy as sa

from veridict.errors import WorkspaceBusy
from veridict.store.backups import layout
from veridict.store.blobs import Blobs, FolderBlobs, Listed, write_atomically
from veridict.store.database import REVISION
from veridict.store.errors import Damaged
from veridict.store.firm.installation import installation
from veridict.store.firm.moments import now
from veridict.store.firm.register import register
from veridict.store.firm.sessions import sessions
from veridict.store.keys import share_place
from veridict.store.removals import last_removal
from veridict.store.schema import metadata
from veridict.store.tables import decisions, deletions, matters

_ATTEMPTS = 20
_ROWS_AT_ONCE = 500


class _Copied(NamedTuple):
    version: str
    digest: str


def take_backup(engine: sa.Engine, blobs: Blobs, folder: Path) -> layout.Manifest:
    """Into an empty folder."""
    begun_at, digests, master_ids = now(), {}, set()
    (folder / layout.MATTERS).mkdir()
    with engine.connect() as connection:
        matter_ids = connection.scalars(sa.select(register.c.matter_id)).all()
    with ThreadPoolExecutor(layout.THREADS) as threads:
        for matter_id in matter_ids:
            if master_id := _MatterCopy(engine, blobs, folder, threads, matter_id).take():
                master_ids.add(master_id)
                digests[matter_id] = layout.digest_of(layout.matter_file(folder, matter_id))
    # Last, so that it has every user whom a matter names.
    with _snapshot(engine) as connection, _writing(folder / layout.FIRM) as file:
        master_ids.update(connection.scalars(sa.select(installation.c.master_id)))
        for table in metadata.sorted_tables:
            # No sessions, or restoring would sign in again those who have since signed out.
            if _belonging(table) is None and table not in (deletions, sessions):
                _write_rows(file, table, _streamed(connection, table.select()))
    firm = layout.digest_of(folder / layout.FIRM)
    manifest = layout.Manifest(begun_at, REVISION, tuple(sorted(master_ids)), firm, digests)
    write_atomically(folder / layout.MANIFEST, layout.MANIFEST_SHAPE.pack(manifest))
    return manifest


class _MatterCopy:
    def __init__(
        self, engine: sa.Engine, blobs: Blobs, folder: Path, threads: Executor, matter_id: str
    ) -> None:
        self._engine = engine
        self._source = blobs
        self._target = FolderBlobs(folder / layout.BLOBS)
        self._path = layout.matter_file(folder, matter_id)
        self._threads = threads
        self._id = matter_id
        self._copied: dict[str, _Copied] = {}

    def take(self) -> str | None:
        """The id of its master key, or None if it has been deleted."""
        for _ in range(_ATTEMPTS):
            before = self._marks()
            with _writing(self._path) as file:
                master_id = self._write_rows(file)
                self._mirror()
                for key, copied in self._copied.items():
                    print(json.dumps({"blob": key, "sha256": copied.digest}), file=file)
            undisturbed = self._marks() == before
            if not self._is_registered():
                self._discard()
                return None
            if undisturbed:
                if share_place(self._id) not in self._copied:
                    raise Damaged(f"The key of matter {self._id} is missing from its blobs.")
                return master_id
        raise WorkspaceBusy(f"Matter {self._id} changes faster than it can be copied. Try later.")

    def _marks(self) -> tuple[bytes | None, int | None]:
        """Decisions count too, or a report that was copied later could hold more than the log."""
        decided = sa.select(sa.func.count()).where(decisions.c.matter_id == self._id)
        with self._engine.connect() as connection:
            return last_removal(self._source, self._id), connection.scalar(decided)

    def _write_rows(self, file: TextIO) -> str | None:
        with _snapshot(self._engine) as connection:
            for table in metadata.sorted_tables:
                if (ours := _belonging(table)) is not None:
                    query = table.select().where(ours).params(matter=self._id)
                    _write_rows(file, table, _streamed(connection, query))
            row = connection.execute(matters.select().where(matters.c.id == self._id)).first()
        return str(row.master_id) if row else None

    def _mirror(self) -> None:
        versions = dict(self._source.under(self._id))
        for key in [key for key, each in self._copied.items() if versions.get(key) != each.version]:
            self._target.remove(key)
            del self._copied[key]
        self._add(map(Listed._make, versions.items()))
        # A memo that was read after the listing may name blobs that were written after it too.
        self._add(self._source.under(self._id))

    def _add(self, listing: Iterable[Listed]) -> None:
        list(self._threads.map(self._copy, (new for new in listing if new.key not in self._copied)))

    def _copy(self, listed: Listed) -> None:
        try:
            value = self._source.get(listed.key)
        except FileNotFoundError:
            return
        self._target.put(listed.key, value)
        self._copied[listed.key] = _Copied(listed.version, hashlib.sha256(value).hexdigest())

    def _is_registered(self) -> bool:
        with self._engine.connect() as connection:
            entry = register.select().where(register.c.matter_id == self._id)
            return connection.execute(entry).first() is not None

    def _discard(self) -> None:
        self._target.shred(share_place(self._id))
        self._target.delete(self._id)
        self._path.unlink()


def _belonging(table: sa.Table) -> sa.ColumnElement[bool] | None:
    """Which of its rows go when the matter `:matter` does. None for a table of the firm's."""
    if table is matters:
        return matters.c.id == sa.bindparam("matter")
    for key in table.foreign_keys:
        if key.column.table is not table and (theirs := _belonging(key.column.table)) is not None:
            if "matter_id" in table.c:
                return table.c.matter_id == sa.bindparam("matter")
            return key.parent.in_(sa.select(key.column).where(theirs))
    return None


@contextmanager
def _snapshot(engine: sa.Engine) -> Iterator[sa.Connection]:
    with engine.connect() as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN")  # Its driver begins nothing before a read.
        else:
            connection.execution_options(isolation_level="REPEATABLE READ")
        yield connection


def _streamed(connection: sa.Connection, query: sa.Executable) -> sa.MappingResult:
    return connection.execute(query, execution_options={"yield_per": _ROWS_AT_ONCE}).mappings()


def _write_rows(file: TextIO, table: sa.Table, rows: sa.MappingResult) -> None:
    for row in rows:
        print(
            json.dumps({"table": table.name, "row": dict(row)}, default=layout.as_text), file=file
        )


@contextmanager
def _writing(path: Path) -> Iterator[TextIO]:
    with path.open("w", encoding="ascii") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())
