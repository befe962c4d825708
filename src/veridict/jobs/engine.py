"""Starting and stopping DBOS, which runs the workflows of a command and of a server's worker."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

import sqlalchemy as sa
from dbos import DBOS, DBOSConfig, DBOSPortableJSONSerializer
from dbos._serialization import DBOSDefaultSerializer

from veridict.errors import VeridictError
from veridict.store.database import discard_if_damaged, sqlite_engine

UNFINISHED = ("PENDING", "ENQUEUED")

# Pinned, as the default is a hash of the code and would strand unfinished workflows on upgrade.
# A change to the order of steps goes behind `DBOS.patch`.
_APPLICATION_VERSION = "veridict-1"

# DBOS is one object per process, so reviews in several threads take turns with it.
_lock = threading.Lock()


def engine_in_file(path: Path) -> sa.Engine:
    discard_if_damaged(path)  # Finished steps are in the store, so nothing is lost.
    return sqlite_engine(path)


@contextmanager
def launched(
    engine: sa.Engine, executor_id: str, grace: Callable[[], int] = lambda: 0
) -> Iterator[None]:
    """On leaving, running workflows get `grace` seconds, and the engine is disposed of."""
    config: DBOSConfig = {
        "name": "veridict",
        "application_version": _APPLICATION_VERSION,
        "executor_id": executor_id,
        # This names the dialect; the engine has the address.
        "system_database_url": f"{engine.dialect.name}:///jobs",
        "system_database_engine": engine,
        "serializer": DBOSPortableJSONSerializer(),
        "use_listen_notify": False,
        "notification_listener_polling_interval_sec": 0.1,  # Shutdown waits for one interval.
        "enable_otlp": False,
        "log_level": "CRITICAL",
    }
    with _lock, _unpickling_nothing():
        # Its own handler would hold on to a standard error that the caller may later close.
        if not (log := logging.getLogger("dbos")).handlers:
            log.addHandler(logging.NullHandler())
            log.propagate = False
        DBOS(config=config)
        if DBOS.executor_id != executor_id:
            raise VeridictError(
                "This process already runs DBOS, which allows one application a process. "
                "Run the review in another process."
            )
        try:
            DBOS.launch()
            yield
        finally:
            # Any timeout at all costs a second's sleep.
            DBOS.destroy(workflow_completion_timeout_sec=grace())
            engine.dispose()


@contextmanager
def _unpickling_nothing() -> Iterator[None]:
    """Whatever its serializer, DBOS unpickles a row that asks for it, and no setting stops that.

    A workspace may have come from someone else, whose code would then run here.
    """

    def refuse(serialized: str) -> NoReturn:
        raise VeridictError("The workspace's jobs.db holds what Veridict never wrote. Delete it.")

    vars(DBOSDefaultSerializer)["deserialize"] = refuse
    try:
        yield
    finally:
        del vars(DBOSDefaultSerializer)["deserialize"]
