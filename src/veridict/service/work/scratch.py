"""A worker's temporary folder. Its lock tells others on the machine that the worker lives."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

_PREFIX = "veridict-worker-"


@contextmanager
def scratch_folder(worker_id: str) -> Iterator[Path]:
    folder = Path(tempfile.gettempdir(), _PREFIX + worker_id)
    try:
        with FileLock(folder.with_suffix(".lock"), mode=0o600):
            folder.mkdir(mode=0o700)
            yield folder
    finally:
        _remove(folder)


def clear_abandoned() -> set[str]:
    """Removes what dead workers left on this machine, and gives their ids."""
    dead = set()
    for folder in Path(tempfile.gettempdir()).glob(_PREFIX + "?" * 32):
        lock = folder.with_suffix(".lock")
        # The operating system drops a lock when its process ends. Another user's cannot be tried.
        with suppress(Timeout, OSError):
            if lock.exists():
                with FileLock(lock, timeout=0, mode=0o600):
                    dead.add(folder.name.removeprefix(_PREFIX))
                _remove(folder)
    return dead


def _remove(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    with suppress(OSError):
        folder.with_suffix(".lock").unlink()
