"""A mark that changes before any of a matter's blobs is removed, by which a backup finds out."""

from uuid import uuid4

from veridict.store.blobs import Blobs


def mark_removal(blobs: Blobs, matter_id: str) -> None:
    """Call it once no row needs the blobs any more."""
    blobs.put(_place(matter_id), uuid4().bytes)


def last_removal(blobs: Blobs, matter_id: str) -> bytes | None:
    try:
        return blobs.get(_place(matter_id))
    except FileNotFoundError:
        return None


def _place(matter_id: str) -> str:
    return f"{matter_id}/last-removal"
