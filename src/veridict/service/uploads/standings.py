"""How far each file of a room has got. This is known long before the review is concluded."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from veridict.results.assemble import RoomFile, file_row, originals
from veridict.results.documents import Status
from veridict.store.matter import Matter

_NAMED = 5


class FileStatus(StrEnum):
    """The statuses of `review.json`, after two that come before them."""

    UPLOADED = "uploaded"
    """No analysis has taken it in yet."""
    PENDING = "pending"
    """In the room, and still to be read or analysed."""
    REVIEWED = Status.REVIEWED
    DUPLICATE = Status.DUPLICATE
    CONTAINER = Status.CONTAINER
    NOT_CONTRACT = Status.NOT_CONTRACT
    UNSUPPORTED = Status.UNSUPPORTED
    UNREADABLE = Status.UNREADABLE


UNREAD = (FileStatus.UNSUPPORTED, FileStatus.UNREADABLE)


@dataclass(frozen=True, slots=True)
class Standing:
    path: str
    status: FileStatus
    reason: str | None = None
    document_id: str | None = None
    size: int | None = None


def standings(
    matter: Matter, files: Sequence[RoomFile], room: Iterable[RoomFile] = ()
) -> Iterator[Standing]:
    """Lazy, as each costs a query. A file may be a duplicate of any other in `room`."""
    cited_as = originals([*files, *room])
    for file in files:
        if file.document_id is None:
            yield Standing(file.path, FileStatus(file.status or Status.UNREADABLE), file.reason)
        elif (work := matter.find_work(file.document_id)) is None or not work.finished:
            size = work.size if work else None
            yield Standing(file.path, FileStatus.PENDING, None, file.document_id, size)
        else:
            row = file_row(file, matter.outcome(work.document_id), cited_as[work.document_id])
            yield Standing(row.path, FileStatus(row.status), row.reason, row.document_id, work.size)


def lines_about(files: Sequence[Standing]) -> list[str]:
    """Why each was not reviewed."""
    lines = [f"{file.path}: {file.reason}" for file in files[:_NAMED]]
    if len(files) > _NAMED:
        lines.append(f"The list of files has {len(files) - _NAMED:,} more.")
    return lines
