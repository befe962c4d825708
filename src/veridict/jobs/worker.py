"""The program that a worker process runs: one task at a time, for as long as its parent lives."""

import faulthandler
import gc
import math
import os
import shutil
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any

from veridict.jobs.messages import Beat, Done, Heartbeat, Raised, receive, send

# The parent kills a silent worker. This much later the worker ends itself, in case it is an orphan
# stuck in C code that holds the interpreter's lock, where no Python thread can act.
_GRACE_SECONDS = 30.0
_SLACK_SECONDS = 1.0


def main(scratch: Path) -> None:
    requests, replies = _take_pipes()
    tasks: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, tasks, scratch), daemon=True).start()
    # A document is a great many small objects and no cycles; looking for them often is waste.
    gc.set_threshold(50_000, 10, 10)
    try:
        while True:
            send(replies, _attempt(tasks.get(), _Pulse(replies)))
    finally:
        _end(scratch)


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the pipes off standard input and output, where any library or child could touch them."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return pipes


def _listen(requests: IO[bytes], tasks: SimpleQueue[Any], scratch: Path) -> None:
    """The pipe closes however the parent ends, kill -9 included."""
    try:
        while True:
            tasks.put(receive(requests))
    except EOFError:
        pass
    except Exception:
        traceback.print_exc()
    _end(scratch)


def _attempt(task: Callable[..., object], beat: Beat) -> Done | Raised:
    try:
        return Done(task(beat))
    except Exception as error:
        traceback.print_exc()  # Goes nowhere unless VERIDICT_DEBUG is set.
        return Raised(summarise(error))
    finally:
        faulthandler.cancel_dump_traceback_later()


class _Pulse:
    """Sends one task's heartbeats, and puts off the moment at which the worker ends itself."""

    def __init__(self, replies: IO[bytes]) -> None:
        self._replies = replies
        self._deadline = -math.inf

    def __call__(self, heartbeat: Heartbeat) -> None:
        seconds = heartbeat.seconds + _GRACE_SECONDS
        deadline = time.monotonic() + seconds
        # Setting the timer starts a thread, which is too much to do for every page.
        if abs(deadline - self._deadline) > _SLACK_SECONDS:
            faulthandler.dump_traceback_later(seconds, exit=True)
            self._deadline = deadline
        send(self._replies, heartbeat)


def summarise(error: Exception) -> str:
    """The type, and the last line of our own code that the exception passed through."""
    places = [
        f"{frame.f_globals['__name__']}, line {line}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").startswith("veridict.")
    ]
    return " in ".join([type(error).__name__, *places[-1:]])


def _end(scratch: Path) -> None:
    """Leave nothing behind: no temporary file, and no Tesseract or LibreOffice still running."""
    shutil.rmtree(scratch, ignore_errors=True)
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(0)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
