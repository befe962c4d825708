"""What one process of a server holds open."""

from collections.abc import Callable
from dataclasses import dataclass, field
from threading import RLock
from typing import Any, TypeVar

import sqlalchemy as sa

from veridict.service.settings import ServiceSettings
from veridict.store.store import Store

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Service:
    """Safe to share between threads."""

    settings: ServiceSettings
    store: Store
    _parts: dict[Callable[..., Any], Any] = field(default_factory=dict, repr=False)
    _lock: RLock = field(default_factory=RLock, repr=False)

    @property
    def engine(self) -> sa.Engine:
        return self.store.engine

    def part(self, make: Callable[["Service"], T]) -> T:
        """The one cache, limiter or client that `make` builds, on first use."""
        with self._lock:
            if make not in self._parts:
                self._parts[make] = make(self)
            made: T = self._parts[make]
        return made
