"""Opening the database and bringing its tables up to date."""

import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

import sqlalchemy as sa

from veridict.store.errors import FromNewerRelease

REVISION = "0011"
"""The last migration. Known here so that an up-to-date database opens without loading Alembic."""

_alembic_lock = threading.Lock()
"""Alembic keeps the migration in progress in a global."""

_MIGRATION_LOCK = int.from_bytes(b"veridict")

_POOL = {"pool_size": 20, "max_overflow": 0}
"""An overflow connection is closed after each use, so a burst would open hundreds of them."""
_CONNECTION_DEFAULTS = {
    "client_encoding": "utf8",
    "connect_timeout": "10",
    # After a failover the old host may never answer, and the system would wait for hours.
    "keepalives_idle": "30",
    "keepalives_interval": "10",
    "tcp_user_timeout": "60000",
}

_PATIENCE = "busy_timeout = 30000"
_PRAGMAS = (
    _PATIENCE,
    "journal_mode = WAL",
    "foreign_keys = ON",
    # A document withdrawn from the room must not linger in the file's free pages.
    "secure_delete = ON",
)


def sqlite_engine(path: Path) -> sa.Engine:
    # Without hide_parameters, a database error would quote the row that it failed on.
    url = sa.URL.create("sqlite", database=str(path))
    engine = sa.create_engine(url, hide_parameters=True, **_POOL)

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


def postgres_engine(url: str) -> sa.Engine:
    return sa.create_engine(
        postgres_url(url),
        hide_parameters=True,
        pool_pre_ping=True,  # After the database restarts, every pooled connection is dead.
        **_POOL,
    )


def postgres_url(url: str) -> sa.URL:
    """From postgres:// or postgresql://, as hosts give them. Raises `ValueError` for any other."""
    try:
        parsed = sa.make_url(url.strip())
    except sa.exc.ArgumentError:
        raise ValueError("It is not a URL.") from None
    if parsed.get_backend_name() not in ("postgres", "postgresql"):
        raise ValueError("It is not for PostgreSQL.")
    query = _CONNECTION_DEFAULTS | dict(parsed.query)
    return parsed.set(drivername="postgresql+psycopg", query=query)


def empty_log(engine: sa.Engine) -> None:
    """SQLite's write-ahead log holds earlier versions of the pages that a deletion wiped."""
    if engine.dialect.name == "sqlite":
        with engine.connect() as connection:
            # Writers wait while this waits for readers. If it gives up, later writes do its job.
            connection.exec_driver_sql("PRAGMA busy_timeout = 1000")
            try:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                connection.exec_driver_sql(f"PRAGMA {_PATIENCE}")


def migrate(engine: sa.Engine) -> None:
    """All in one transaction, so that an interrupted upgrade leaves the old tables."""
    with engine.begin() as connection:
        if revision_of(connection) != REVISION:
            lock_tables(connection)
            upgrade(connection)


def lock_tables(connection: sa.Connection) -> None:
    """Until the transaction ends. Of many processes that start at once, one migrates."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")  # Also, its driver would commit each CREATE.
    else:
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))


def upgrade(connection: sa.Connection, revision: str = "head") -> None:
    if (revision_of(connection) or "") > REVISION:
        raise FromNewerRelease
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    scripts = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", scripts.replace("%", "%%"))
    with _alembic_lock:
        command.upgrade(config, revision)


def revision_of(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    return revision
