"""Where a server renders: in other processes, on request, and once for each revision."""

import weakref
from collections.abc import Callable
from threading import Lock

from veridict.jobs import fingerprints
from veridict.jobs.pool import Pool, usable_cores
from veridict.jobs.process import R, Task, TaskFailed
from veridict.service.context import Service
from veridict.service.refusals import Unavailable
from veridict.service.results.records import HEAD, RENDERED
from veridict.store.matter import Matter

_WORKERS = 2
LARGE_REVIEW_BYTES = 2_000_000
"""Packed. It takes some seconds to open, and a hundred times the space."""


class Press:
    def __init__(self, service: Service) -> None:
        self._pool = Pool(min(_WORKERS, usable_cores()))
        self._large = Lock()
        self._release = fingerprints.digest([fingerprints.presenter(), fingerprints.masker()])
        weakref.finalize(service, self._pool.close)

    def run(self, task: Task[R], review_bytes: int = 0) -> R:
        """A large review gets a process of its own: it holds up no report, and frees its memory."""
        try:
            if review_bytes < LARGE_REVIEW_BYTES:
                return self._pool.run(task)
            with self._large, Pool(1) as pool:
                return pool.run(task)
        except TaskFailed as failure:
            raise Unavailable(f"This could not be made: its process {failure}.") from None

    def kept(self, matter: Matter, revision: str, name: str, make: Callable[[], bytes]) -> bytes:
        if (made := self.find(matter, revision, name)) is None:
            self.keep(matter, revision, name, made := make())
            # The review may have lost a file meanwhile, whose words must not stay behind.
            if (head := matter.memos.get(HEAD)) and head.revision != revision:
                matter.shelf.keep_only(RENDERED, head.revision)
        return made

    def find(self, matter: Matter, revision: str, name: str) -> bytes | None:
        return matter.shelf.get(None, _place(matter, revision, name), self._release)

    def keep(self, matter: Matter, revision: str, name: str, value: bytes) -> None:
        matter.shelf.put(None, _place(matter, revision, name), self._release, value)


def _place(matter: Matter, revision: str, name: str) -> str:
    return f"{RENDERED}/{revision}/{matter.sealer.tag(name.encode())}"
