"""Letting urgent tasks have a worker's processes first."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition


class Precedence:
    """An urgent task keeps a process free from its first step to its last.

    It calls on the pool many times, and would otherwise join the back of the line each time.
    """

    def __init__(self, processes: int) -> None:
        self._processes = processes
        self._change = Condition()
        self._urgent = 0
        self._routine = 0

    @contextmanager
    def urgent_task(self) -> Iterator[None]:
        with self._change:
            self._urgent += 1
        try:
            yield
        finally:
            with self._change:
                self._urgent -= 1
                self._change.notify_all()

    @contextmanager
    def routine_step(self) -> Iterator[None]:
        """Waits before it begins. A step that has begun is never held up."""
        with self._change:
            self._change.wait_for(self._has_room)
            self._routine += 1
        try:
            yield
        finally:
            with self._change:
                self._routine -= 1
                self._change.notify_all()

    def _has_room(self) -> bool:
        return not self._urgent or self._urgent + self._routine < self._processes
