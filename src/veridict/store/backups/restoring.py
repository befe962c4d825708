"""Restoring a backup, all of it or none, into a database and blobs that hold nothing."""

import hashlib
import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby, islice
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from veridict.errors import InputError
from veridict.store.backups import layout
from veridict.store.blobs import Blobs
from veridict.store.database import REVISION, lock_tables, revision_of, upgrade
from veridict.store.errors import Damaged, FromNewerRelease
from veridict.store.firm.installation import MARKER, installation

_ROWS_AT_ONCE = 500


def read_manifest(folder: Path) -> layout.Manifest:
    path = folder / layout.MANIFEST
    try:
        manifest = layout.MANIFEST_SHAPE.unpack(path.read_bytes())
        if manifest.revision > REVISION:
            raise FromNewerRelease
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(
            f"{folder} is not a backup, or one that never finished: it has no {layout.MANIFEST}."
        ) from None
    except FromNewerRelease:
        raise InputError(f"{folder} is from a newer release. Upgrade Veridict.") from None
    except Damaged:
        raise _damaged(path) from None
    return manifest


def restore_backup(
    engine: sa.Engine, blobs: Blobs, folder: Path, manifest: layout.Manifest
) -> None:
    files = {folder / layout.FIRM: manifest.firm}
    for matter_id, digest in manifest.matters.items():
        if not matter_id.isalnum():
            raise _damaged(folder / layout.MANIFEST)
        files[layout.matter_file(folder, matter_id)] = digest
    for path, digest in files.items():
        if not path.is_file() or layout.digest_of(path) != digest:
            raise _damaged(path)
    with engine.connect() as connection:
        lock_tables(connection)  # A server that starts meanwhile waits, and makes no tables.
        if revision_of(connection) or next(blobs.under(""), None):
            raise InputError(
                "A server already keeps its data here, and nothing was changed. Restore into a "
                "new data folder, or a new database and an empty bucket, before any server starts."
            )
        upgrade(connection, manifest.revision)
        tables = sa.MetaData()
        tables.reflect(connection)
        for path in files:
            _insert_rows(connection, tables, path)
        _advance_sequences(connection, tables)
        upgrade(connection)
        try:
            for matter_id in manifest.matters:
                _put_blobs(blobs, folder, matter_id)
            blobs.put(MARKER, connection.scalars(sa.select(installation.c.id)).one().encode())
        except BaseException:
            for matter_id in manifest.matters:
                blobs.delete(matter_id)
            raise
        connection.commit()


def _lines(path: Path, kind: str) -> Iterator[Any]:
    with path.open("rb") as file:
        yield from (line for line in map(json.loads, file) if kind in line)


def _insert_rows(connection: sa.Connection, tables: sa.MetaData, path: Path) -> None:
    for name, lines in groupby(_lines(path, "table"), lambda line: line["table"]):
        table = tables.tables[name]
        rows = (layout.from_text(table, line["row"]) for line in lines)
        while batch := list(islice(rows, _ROWS_AT_ONCE)):
            connection.execute(table.insert(), batch)


def _advance_sequences(connection: sa.Connection, tables: sa.MetaData) -> None:
    """PostgreSQL does not count the numbers that a row brings with it."""
    if connection.dialect.name == "postgresql":
        for table in tables.sorted_tables:
            if (column := table.autoincrement_column) is not None:
                sequence = sa.func.pg_get_serial_sequence(table.name, column.name)
                connection.execute(sa.select(sa.func.setval(sequence, sa.func.max(column))))


def _put_blobs(blobs: Blobs, folder: Path, matter_id: str) -> None:
    listing = layout.matter_file(folder, matter_id)

    def put(line: Any) -> None:
        key = line["blob"]
        if not key.startswith(f"{matter_id}/") or ".." in Path(key).parts:
            raise _damaged(listing)
        path = folder / layout.BLOBS / key
        value = path.read_bytes() if path.is_file() else None
        if value is None or hashlib.sha256(value).hexdigest() != line["sha256"]:
            raise _damaged(path)
        blobs.put(key, value)

    with ThreadPoolExecutor(layout.THREADS) as threads:
        list(threads.map(put, _lines(listing, "blob")))


def _damaged(path: Path) -> Damaged:
    return Damaged(f"{path} is missing or was altered, so nothing was restored.")
