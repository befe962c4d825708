"""Work in threads that Ctrl-C, or an error in any of them, ends at once."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_WAKE_SECONDS = 0.5
"""On Windows, Ctrl-C does not break an endless wait."""


def each_in_threads(
    work: Callable[[T], R],
    items: Iterable[T],
    threads: int,
    break_off: Callable[[], None],
    on_done: Callable[[int], None] = lambda count: None,
) -> list[R]:
    """The results, in order. On a failure, `break_off` must end whatever the threads wait for."""
    with ThreadPoolExecutor(threads, "veridict") as pool:
        try:
            futures = [pool.submit(work, item) for item in items]
            running = set(futures)
            while running:
                done, running = wait(running, _WAKE_SECONDS, "FIRST_EXCEPTION")
                for future in done:
                    future.result()
                if done:
                    on_done(len(futures) - len(running))
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            break_off()
            raise
    return [future.result() for future in futures]
