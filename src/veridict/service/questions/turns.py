"""Keeps questions from taking all of a server's threads and time."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore

from veridict.service.context import Service
from veridict.service.refusals import TooOften

_MOST_WAITING = 8
_SECONDS_TO_WAIT = 30
_RETRY_AFTER = 5


class Turns:
    """Whoever waits holds one of the server's threads, so few may, and not for long."""

    def __init__(self, service: Service) -> None:
        self._answering = BoundedSemaphore(service.settings.max_questions)
        self._admitted = BoundedSemaphore(service.settings.max_questions + _MOST_WAITING)

    @contextmanager
    def take(self) -> Iterator[None]:
        with _held(self._admitted, 0), _held(self._answering, _SECONDS_TO_WAIT):
            yield


@contextmanager
def _held(places: BoundedSemaphore, seconds: float) -> Iterator[None]:
    if not places.acquire(timeout=seconds):
        raise TooOften(
            "The server is busy with other questions. Try again shortly.", retry_after=_RETRY_AFTER
        )
    try:
        yield
    finally:
        places.release()
