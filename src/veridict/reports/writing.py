"""Writes a deliverable whole or not at all."""

import secrets
from pathlib import Path

PARTIAL_SUFFIX = ".partial"

# Only Windows locks an open workbook. Elsewhere Excel and LibreOffice leave a marker beside it,
# and would later save their stale copy over a new one.
_OPEN_MARKERS = ("~${name}", "~${tail}", ".~lock.{name}#")


class DeliveryError(OSError):
    """A deliverable could not be written. The message names it and says what to do."""


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise DeliveryError(f"Cannot make the folder {path}: {error.strerror}.") from error


def write_atomically(path: Path, data: bytes) -> None:
    partial = path.with_name(f".{secrets.token_hex(8)}{PARTIAL_SUFFIX}")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    except PermissionError as error:
        raise DeliveryError(
            f"Cannot write {path}: it is read-only, or open in Excel or another program. "
            "Close it and run the same command again."
        ) from error
    except OSError as error:
        raise DeliveryError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        partial.unlink(missing_ok=True)


def write_if_changed(path: Path, data: bytes) -> None:
    if path.is_file() and _holds(path, data):
        return
    for pattern in _OPEN_MARKERS:
        # Word's marker takes the place of the first two letters.
        marker = path.with_name(pattern.format(name=path.name, tail=path.name[2:]))
        if marker.exists() and path.exists():
            raise DeliveryError(
                f"Cannot write {path}: it is open in Excel, Word or LibreOffice. Close it and "
                f"run the same command again. If it is not open, delete {marker.name} beside it."
            )
    write_atomically(path, data)


def remove_partial_files(folder: Path) -> None:
    """Clears what a run that was killed in mid-write left behind."""
    for path in folder.glob(f".{'[0-9a-f]' * 16}{PARTIAL_SUFFIX}"):
        path.unlink()


def _holds(path: Path, data: bytes) -> bool:
    try:
        return path.stat().st_size == len(data) and path.read_bytes() == data
    except PermissionError:
        return False
