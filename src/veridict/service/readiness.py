"""Whether the database, the blobs and Redis answer."""

import threading
from collections.abc import Callable
from concurrent.futures import Future

import sqlalchemy as sa
import structlog

from veridict.service.context import Service
from veridict.store.firm.installation import MARKER

PATIENCE_SECONDS = 3

_log = structlog.get_logger(__name__)


class Probes:
    """Each runs once at a time, so a part that hangs holds one thread however often it is asked."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._probes: dict[str, Callable[[], bool]] = {
            "database": self._database,
            "blobs": lambda: service.store.blobs.has(MARKER),
        }
        if url := service.settings.redis_url:
            from redis import Redis

            redis = Redis.from_url(
                url.get_secret_value(), socket_timeout=1, socket_connect_timeout=1
            )
            self._probes["redis"] = lambda: bool(redis.ping())
        self._running: dict[str, Future[bool]] = {}
        self._lock = threading.Lock()

    def start(self) -> dict[str, Future[bool]]:
        """Returns at once. One that takes more than `PATIENCE_SECONDS` counts as down."""
        with self._lock:
            for name in self._probes:
                if name not in self._running or self._running[name].done():
                    self._running[name] = answer = Future[bool]()
                    answer.set_running_or_notify_cancel()  # Now no caller's timeout cancels it.
                    threading.Thread(target=self._run, args=(name, answer), daemon=True).start()
            return dict(self._running)

    def _run(self, name: str, answer: Future[bool]) -> None:
        try:
            answer.set_result(self._probes[name]())
        except Exception as error:
            _log.warning("probe_failed", part=name, cause=type(error).__name__)
            answer.set_result(False)

    def _database(self) -> bool:
        with self._service.engine.connect() as connection:
            return connection.scalar(sa.select(1)) == 1
