"""The tasks that one worker is running."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition


class Floor:
    """A task may ask to run alone. If the worker then dies, no other can have been the cause."""

    def __init__(self) -> None:
        self._change = Condition()
        self._present: set[str] = set()
        self._running = 0
        self._wanting_quiet = 0

    @property
    def is_empty(self) -> bool:
        return not self._present

    def wait_until_empty(self, seconds: float) -> bool:
        with self._change:
            return self._change.wait_for(lambda: self.is_empty, seconds)

    @contextmanager
    def place(self, task_id: str, *, alone: bool) -> Iterator[None]:
        """A second run of one task waits for the first, and then finds it done."""
        with self._change:
            self._change.wait_for(lambda: task_id not in self._present)
            self._present.add(task_id)
            self._wanting_quiet += alone
            self._change.wait_for(lambda: not (self._running if alone else self._wanting_quiet))
            self._running += 1
        try:
            yield
        finally:
            with self._change:
                self._present.remove(task_id)
                self._running -= 1
                self._wanting_quiet -= alone
                self._change.notify_all()
