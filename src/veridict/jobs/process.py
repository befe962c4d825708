"""One worker process, as its parent sees it.

Workers are plain subprocesses. multiprocessing's spawn would run the caller's script again in
each, and its fork is unsafe beside threads.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, TypeVar, cast

from veridict.jobs.messages import STAGE_SECONDS, Beat, Done, Heartbeat, Raised, receive, send

R = TypeVar("R")
Task = Callable[[Beat], R]
"""A module-level function, or a `functools.partial` of one, that is given a way to show life."""

# The pool already fills every core, so threads inside a worker would only contend.
_ONE_THREAD = dict.fromkeys(
    (
        "OMP_NUM_THREADS",
        "OMP_THREAD_LIMIT",
        "OPENBLAS_NUM_THREADS",
        "MKL_NUM_THREADS",
        "VECLIB_MAXIMUM_THREADS",
        "RAYON_NUM_THREADS",
    ),
    "1",
)


class TaskFailed(Exception):
    """A task gave no result. The message can be shown: it holds no document text."""

    def __init__(self, message: str, page: int | None = None) -> None:
        super().__init__(message)
        self.page = page


class TaskRaised(TaskFailed):
    """It raised an exception that nothing expected."""


class TaskCrashed(TaskFailed):
    """Its process died."""


class TaskHung(TaskFailed):
    """It was silent for too long, and was killed."""


class Worker:
    def __init__(self, folder: Path | None = None, niceness: int = 0) -> None:
        self._scratch = Path(tempfile.mkdtemp(prefix="veridict-", dir=folder))
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "veridict.jobs.worker", self._scratch],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Parsers print warnings that may quote a document.
            stderr=None if os.environ.get("VERIDICT_DEBUG") else subprocess.DEVNULL,
            env=_environment(self._scratch),
            # In a group of its own, Ctrl-C misses it, and killing it takes its children too.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        if niceness:
            _yield_to_others(self._process.pid, niceness)
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)
        self._expected: Heartbeat | None = None
        self._watched: Heartbeat | None = None
        self._silence = 0.0
        self._hung = False

    @property
    def alive(self) -> bool:
        return not self._hung and self._process.poll() is None

    def run(self, task: Task[R]) -> R:
        self._expected = last = Heartbeat(STAGE_SECONDS)
        try:
            send(self._requests, task)
            while isinstance(reply := receive(self._replies), Heartbeat):
                self._expected = last = reply
        except (EOFError, OSError):
            self.close()
            if self._hung:
                raise TaskHung(f"took more than {last.seconds:.0f} seconds", last.page) from None
            raise TaskCrashed("crashed", last.page) from None
        finally:
            self._expected = None
        if isinstance(reply, Raised):
            raise TaskRaised(f"met an internal error ({reply.summary})", last.page)
        return cast(R, cast(Done, reply).result)

    def tick(self, seconds: float) -> None:
        """Silence is counted in ticks, not by the clock, so a laptop's sleep is not a hang."""
        expected = self._expected
        self._silence = self._silence + seconds if expected is self._watched else 0.0
        self._watched = expected
        if expected and self._silence > expected.seconds:
            self._hung = True
            self.kill()

    def kill(self) -> None:
        """Safe from any thread: a `run` in progress sees its pipe close."""
        if self._process.returncode is not None:
            return
        if sys.platform == "win32":
            tree = ["taskkill", "/F", "/T", "/PID", str(self._process.pid)]
            subprocess.run(tree, capture_output=True, check=False)
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)

    def close(self) -> None:
        self.kill()
        self._process.wait()
        for pipe in (self._requests, self._replies):
            with suppress(OSError):
                pipe.close()
        shutil.rmtree(self._scratch, ignore_errors=True)


def _yield_to_others(pid: int, niceness: int) -> None:
    if sys.platform == "win32":
        return
    with suppress(OSError):
        os.setpriority(os.PRIO_PROCESS, pid, os.getpriority(os.PRIO_PROCESS, 0) + niceness)
        # Linux may share the processor among sessions first, and each worker is in its own.
        Path(f"/proc/{pid}/autogroup").write_text(str(niceness), "ascii")


def _environment(scratch: Path) -> dict[str, str]:
    return {
        **os.environ,
        **_ONE_THREAD,
        **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch)),
        "PYTHONHASHSEED": "0",  # So that even the order of a set is the same on every run.
        "TOKENIZERS_PARALLELISM": "false",
        "ORT_DISABLE_TELEMETRY": "1",
        "PYTHONPATH": os.pathsep.join(_import_path()),
    }


def _import_path() -> list[str]:
    """The parent's, less the current folder: that may be a data room with an `email.py` in it."""
    home = Path(__file__).resolve().parents[2]
    here = Path.cwd().resolve()
    folders = [Path(entry).resolve() for entry in sys.path]
    kept = [folder for folder in folders if folder != here]
    return [str(folder) for folder in dict.fromkeys([*kept, home])]
