"""What one process of a server holds open."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar

import sqlalchemy as sa

from veridict.service.refusals import Conflict
from veridict.service.settings import ServiceSettings
from veridict.store.store import Store

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Service:
    """Safe to share between threads."""

    settings: ServiceSettings
    store: Store
    workspace: Path | None = None
    """The folder, if it is a command line's workspace that is served, with its one matter."""
    _parts: dict[Callable[..., Any], Any] = field(default_factory=dict, repr=False)
    _making: dict[Callable[..., Any], Lock] = field(default_factory=dict, repr=False)

    @property
    def engine(self) -> sa.Engine:
        return self.store.engine

    def require_own_store(self) -> None:
        """A workspace's files are its room's, so the next review would undo any change to them."""
        if self.workspace:
            raise Conflict(
                "This server shows one workspace, and neither adds nor deletes files or matters. "
                "Stop it, change the room's folder, and run `veridict review` again."
            )

    def part(self, make: Callable[["Service"], T]) -> T:
        """The one cache, limiter or client that `make` builds, on first use.

        Each has its own lock: every request needs some part, and a model takes seconds to load.
        """
        if make not in self._parts:
            with self._making.setdefault(make, Lock()):
                if make not in self._parts:
                    self._parts[make] = make(self)
        made: T = self._parts[make]
        return made
