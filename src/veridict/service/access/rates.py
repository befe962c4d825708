"""Counting calls by the minute: in Redis for all servers, or else in this process."""

import math
import time
from collections.abc import Callable
from typing import TypeVar

import structlog
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage, Storage

from veridict.service.context import Service

WINDOW_SECONDS = 60
_TIMEOUT_SECONDS = 0.5
_PAUSE_SECONDS = 5

T = TypeVar("T")

_log = structlog.get_logger(__name__)


class Rates:
    """While Redis is down each process counts alone: limits loosen, and nobody is locked out."""

    def __init__(self, service: Service) -> None:
        self._local = MemoryStorage()
        self._shared: Storage | None = None
        self._shared_from = 0.0
        if url := service.settings.redis_url:
            self._shared = RedisStorage(
                url.get_secret_value(),
                key_prefix="veridict:rates",
                wrap_exceptions=True,
                socket_timeout=_TIMEOUT_SECONDS,
                socket_connect_timeout=_TIMEOUT_SECONDS,
            )

    def add(self, name: str) -> int:
        """Count one call, and say how many the window now holds."""
        return self._ask(lambda storage: storage.incr(name, WINDOW_SECONDS))

    def count(self, name: str) -> int:
        return self._ask(lambda storage: storage.get(name))

    def seconds_left(self, name: str) -> int:
        end = self._ask(lambda storage: storage.get_expiry(name))
        return min(max(math.ceil(end - time.time()), 1), WINDOW_SECONDS)

    def _ask(self, question: Callable[[Storage], T]) -> T:
        if self._shared and time.monotonic() >= self._shared_from:
            try:
                return question(self._shared)
            except StorageError:
                _log.warning("rate_limits_local", seconds=_PAUSE_SECONDS)
                self._shared_from = time.monotonic() + _PAUSE_SECONDS
        return question(self._local)
