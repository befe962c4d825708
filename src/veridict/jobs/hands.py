"""Who does the work on each contract: a pool's workers or, for a few contracts, this process."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Self, TypeVar

from veridict.jobs.pool import Pool
from veridict.jobs.process import R, Task, TaskRaised
from veridict.jobs.threads import each_in_threads

T = TypeVar("T")

_TOO_FEW_FOR_WORKERS = 10
"""So few reports take less time than a worker needs to load the code for them."""


@dataclass(frozen=True, slots=True)
class Hands:
    pool: Pool
    here: bool = False
    own: bool = False
    """Whether a failure may close the pool. A server's is shared with other matters."""

    @classmethod
    def for_a_run(cls, pool: Pool, contracts: int) -> Self:
        return cls(pool, here=contracts <= _TOO_FEW_FOR_WORKERS, own=True)

    def run(self, task: Task[R]) -> R:
        """Raises `TaskFailed` if the task gave no result."""
        if not self.here:
            return self.pool.run(task)
        try:
            return task(lambda heartbeat: None)
        except Exception as error:
            if os.environ.get("VERIDICT_DEBUG"):
                raise
            raise TaskRaised(type(error).__name__) from None

    def each(
        self,
        work: Callable[[T], R],
        items: Iterable[T],
        on_done: Callable[[int], None] = lambda count: None,
    ) -> list[R]:
        # One thread more than workers, so that a worker has its next task ready.
        stop = self.pool.close if self.own else lambda: None
        return each_in_threads(work, items, self.pool.size + 1, stop, on_done)
