"""Large values, and the folder that keeps them as one file each."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Protocol
from uuid import uuid4

_PARTIAL = ".partial"


class Listed(NamedTuple):
    key: str
    version: str
    """Changes when the value does."""


class Blobs(Protocol):
    """Keys are ids joined by "/". To read one that is absent raises `FileNotFoundError`."""

    def put(self, key: str, value: bytes) -> None: ...

    def get(self, key: str) -> bytes: ...

    def peek(self, key: str, count: int) -> tuple[bytes, int]:
        """The first bytes of a value that is not empty, and its whole size."""

    def has(self, key: str) -> bool: ...

    def children(self, prefix: str) -> set[str]:
        """The names that follow the prefix, and are followed by more, in any key."""

    def under(self, prefix: str) -> Iterator[Listed]:
        """In no order. The prefix is whole names, or "" for everything."""

    def remove(self, key: str) -> None:
        """One value, if it is there."""

    def shred(self, key: str) -> None:
        """Remove a secret, first writing over it where the medium allows."""

    def delete(self, prefix: str) -> None:
        """Everything under the prefix."""


class FolderBlobs:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def put(self, key: str, value: bytes) -> None:
        path = self._folder / key
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, value)

    def get(self, key: str) -> bytes:
        return (self._folder / key).read_bytes()

    def peek(self, key: str, count: int) -> tuple[bytes, int]:
        with (self._folder / key).open("rb") as file:
            return file.read(count), file.seek(0, os.SEEK_END)

    def has(self, key: str) -> bool:
        return (self._folder / key).is_file()

    def children(self, prefix: str) -> set[str]:
        with suppress(FileNotFoundError):
            return {path.name for path in (self._folder / prefix).iterdir() if path.is_dir()}
        return set()

    def under(self, prefix: str) -> Iterator[Listed]:
        for folder, _, names in os.walk(self._folder / prefix, onerror=_unless_gone):
            for path in (Path(folder, name) for name in names if not name.endswith(_PARTIAL)):
                try:
                    stat = path.stat()
                except FileNotFoundError:
                    continue
                key = path.relative_to(self._folder).as_posix()
                yield Listed(key, f"{stat.st_ino}-{stat.st_mtime_ns}-{stat.st_size}")

    def remove(self, key: str) -> None:
        (self._folder / key).unlink(missing_ok=True)

    def shred(self, key: str) -> None:
        with suppress(FileNotFoundError), (self._folder / key).open("r+b", buffering=0) as file:
            file.write(bytes(os.fstat(file.fileno()).st_size))
            os.fsync(file.fileno())
        self.remove(key)

    def delete(self, prefix: str) -> None:
        with suppress(FileNotFoundError):
            shutil.rmtree(self._folder / prefix)


def _unless_gone(error: OSError) -> None:
    if not isinstance(error, FileNotFoundError):
        raise error


def write_atomically(path: Path, value: bytes) -> None:
    """Whenever the process or the power stops, the file is the old one or the new one, whole."""
    partial = path.with_name(f".{uuid4().hex[:12]}{_PARTIAL}")
    try:
        with partial.open("xb") as file:
            file.write(value)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def sync_folder(folder: Path) -> None:
    """So that a name which was just made in it outlasts a power cut. Windows cannot be asked."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
