"""Opening the database and bringing its tables up to date."""

import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

import sqlalchemy as sa

from veridict.store.errors import FromNewerRelease

REVISION = "0010"
"""The last migration. Known here so that an up-to-date database opens without loading Alembic."""

_alembic_lock = threading.Lock()
"""Alembic keeps the migration in progress in a global."""

_PRAGMAS = (
    "busy_timeout = 30000",
    "journal_mode = WAL",
    "foreign_keys = ON",
    # A document withdrawn from the room must not linger in the file's free pages.
    "secure_delete = ON",
)


def sqlite_engine(path: Path) -> sa.Engine:
    # Without hide_parameters, a database error would quote the row that it failed on.
    engine = sa.create_engine(sa.URL.create("sqlite", database=str(path)), hide_parameters=True)

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        connection.isolation_level = "IMMEDIATE"

    return engine


def read_only_engine(path: Path) -> sa.Engine:
    """For a folder that cannot be written, where SQLite could not make the files of its log."""
    # With no log there is no writer. With one, SQLite must be left to read it.
    mode = "mode=ro" if path.with_name(f"{path.name}-wal").exists() else "immutable=1"
    uri = f"{path.absolute().as_uri()}?{mode}"
    return sa.create_engine(
        "sqlite://",
        creator=lambda: sqlite3.connect(uri, uri=True, check_same_thread=False),
        poolclass=sa.QueuePool,
        hide_parameters=True,
    )


def discard_if_damaged(path: Path) -> None:
    """For a SQLite database that holds nothing which cannot be made again."""
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(path)) as connection:
        if connection.execute("PRAGMA quick_check").fetchone() == ("ok",):
            return
    for suffix in ("", "-wal", "-shm"):
        path.with_name(path.name + suffix).unlink(missing_ok=True)


def migrate(engine: sa.Engine) -> None:
    """All in one transaction, so that an interrupted upgrade leaves the old tables."""
    with engine.begin() as connection:
        revision = _revision(connection)
        if revision == REVISION:
            return
        if revision and revision > REVISION:
            raise FromNewerRelease
        from alembic import command
        from alembic.config import Config

        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")  # Its driver would commit each CREATE.
        config = Config(attributes={"connection": connection})
        scripts = str(Path(__file__).with_name("migrations"))
        config.set_main_option("script_location", scripts.replace("%", "%%"))
        with _alembic_lock:
            command.upgrade(config, "head")


def _revision(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    return revision
