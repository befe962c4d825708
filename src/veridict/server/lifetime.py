"""A process that runs until it is told to stop, and the worker inside it."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import FrameType

import structlog

from veridict.service.context import Service

_SIGNALS = (signal.SIGINT, signal.SIGTERM)

_log = structlog.get_logger(__name__)


@dataclass
class Lifetime:
    """Plain values, since a signal's handler may take no lock."""

    stopping_since: float | None = None
    hurried: bool = False
    """Told twice, so nothing more is waited for."""
    stop_work: threading.Event = field(default_factory=threading.Event)

    @property
    def stopping(self) -> bool:
        return self.stopping_since is not None

    def stop(self) -> None:
        self.stopping_since = self.stopping_since or time.monotonic()

    def is_past(self, seconds: float) -> bool:
        """Whether it has been stopping for this long."""
        since = self.stopping_since
        return self.hurried or (since is not None and time.monotonic() - since >= seconds)


@contextmanager
def until_signalled() -> Iterator[Lifetime]:
    lifetime = Lifetime()

    def told(number: int, frame: FrameType | None) -> None:
        lifetime.hurried = lifetime.stopping and number == signal.SIGINT
        lifetime.stop()

    before = {number: signal.signal(number, told) for number in _SIGNALS}
    try:
        yield lifetime
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def working(service: Service, lifetime: Lifetime) -> Iterator[None]:
    """If the worker fails the process stops, rather than accept work that nothing will do."""
    failures: list[Exception] = []

    def work() -> None:
        try:
            from veridict.service.work.worker import run_worker  # A second or so of imports.

            run_worker(service, lifetime.stop_work)
        except Exception as error:
            _log.exception("worker_failed")
            failures.append(error)
        finally:
            lifetime.stop()

    thread = threading.Thread(target=work, name="worker", daemon=True)
    thread.start()
    try:
        yield
    finally:
        lifetime.stop()
        lifetime.stop_work.set()
        patience = service.settings.drain_seconds + service.settings.shutdown_seconds
        while thread.is_alive() and not lifetime.is_past(patience):
            thread.join(0.1)
        if thread.is_alive():
            _log.warning("work_left_unfinished")
    if failures:
        raise failures[0]
