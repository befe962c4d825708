"""A pool of worker processes in which a task that hangs or crashes costs only itself."""

import math
import os
import threading
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Self

from veridict.errors import VeridictError
from veridict.jobs.process import R, Task, TaskCrashed, TaskFailed, Worker

_TICK_SECONDS = 0.25
_NICENESS = 10
"""Enough to let the API go first, and not so much that a busy machine starves the work."""
_FIRST_WORKERS = 2
_WORK_THAT_EARNS_A_WORKER = 5.0
"""In seconds: about ten times what it costs to start one."""


class PoolClosed(Exception):
    """The run is stopping. It says nothing about the file that was being worked on."""


class Pool:
    """Any number of threads may call `run`; each waits for a free worker."""

    def __init__(self, size: int, *, gradual: bool = False) -> None:
        """A `gradual` pool grows as the work goes on: a short job is not worth many workers."""
        self.size = size
        self._places = 0
        self._idle: SimpleQueue[Worker | None] = SimpleQueue()
        self._workers: set[Worker] = set()
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._grow_to(_FIRST_WORKERS if gradual else size)
        threading.Thread(target=self._watch, name="veridict-watchdog", daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def run(self, task: Task[R]) -> R:
        """The task's result. Raises `TaskFailed` if it gave none."""
        worker = self._idle.get()
        try:
            worker = self._revive(worker)
            return worker.run(task)
        except TaskFailed:
            if self._closed.is_set():
                raise PoolClosed from None
            raise
        finally:
            self._idle.put(worker)

    def warm_up(self, task: Task[None]) -> None:
        """Start every worker on a task, without waiting. The real tasks will report any fault."""

        def run() -> None:
            with suppress(TaskFailed, PoolClosed, VeridictError):
                self.run(task)

        for _ in range(self.size):
            threading.Thread(target=run, name="veridict-warm-up", daemon=True).start()

    def pause(self, seconds: float) -> None:
        """Sleep, unless the pool is closed first."""
        if self._closed.wait(seconds):
            raise PoolClosed

    def close(self) -> None:
        """Stop at once, whatever is running."""
        with self._lock:
            self._closed.set()
            workers, self._workers = self._workers, set()
        for worker in workers:
            worker.kill()
        # Holding every place shows that no thread is still using a worker's pipes.
        with ExitStack() as places:
            for _ in range(self._places):
                places.callback(self._idle.put, self._idle.get())
            for worker in workers:
                worker.close()

    def _revive(self, worker: Worker | None) -> Worker:
        with self._lock:
            if self._closed.is_set():
                raise PoolClosed
            if worker and worker.alive:
                return worker
            if worker:
                self._workers.discard(worker)
                worker.close()
            try:
                worker = self._start_worker()
            except OSError as error:
                raise VeridictError(f"Cannot start a worker process: {error}") from error
            self._workers.add(worker)
            return worker

    def _start_worker(self) -> Worker:
        return Worker()

    def _grow_to(self, places: int) -> None:
        while self._places < min(places, self.size) and not self._closed.is_set():
            self._places += 1
            self._idle.put(None)  # A place for a worker, which starts when it is first needed.

    def _watch(self) -> None:
        worked = 0.0
        while not self._closed.wait(_TICK_SECONDS):
            with self._lock:
                for worker in self._workers:
                    worker.tick(_TICK_SECONDS)
                worked += _TICK_SECONDS * (self._places - self._idle.qsize())
                self._grow_to(_FIRST_WORKERS + int(worked / _WORK_THAT_EARNS_A_WORKER))


class StandingPool(Pool):
    """A server's. It gives way to the API, and blames a file only for a crash that it repeats."""

    def __init__(self, size: int, scratch: Path) -> None:
        self._scratch = scratch
        super().__init__(size)

    def run(self, task: Task[R]) -> R:
        try:
            return super().run(task)
        except TaskCrashed:
            return super().run(task)

    def _start_worker(self) -> Worker:
        self._scratch.mkdir(mode=0o700, exist_ok=True)  # The system may clear old temporary files.
        return Worker(self._scratch, _NICENESS)


def usable_cores() -> int:
    """The cores that this process may use, which in a container is fewer than the machine has."""
    affinity = getattr(os, "sched_getaffinity", None)
    cores: int = len(affinity(0)) if affinity else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text("ascii").split())
        cores = min(cores, math.ceil(quota / period))
    return cores
