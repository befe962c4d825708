"""A room's files as its members see them: with the changes that still wait for a worker."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from veridict.documents.names import RoomPaths
from veridict.documents.room import place_in_walk
from veridict.results.assemble import RoomFile
from veridict.service.access.permits import Permit
from veridict.service.refusals import NotFound
from veridict.service.uploads.contents import read_content
from veridict.service.uploads.layout import Layout
from veridict.service.uploads.standings import FileStatus, Standing, standings
from veridict.store.firm.uploads import Change, State, Upload, Uploads
from veridict.store.matter import Matter


@dataclass(slots=True)
class Slot:
    """What is at one path."""

    path: str
    in_room: RoomFile | None = None
    waiting: list[Upload] = field(default_factory=list)
    """Oldest first. The last will replace all before it."""


@dataclass(frozen=True, slots=True)
class Original:
    name: str
    size: int
    chunks: Iterable[bytes]


def file_id(matter: Matter, path: str) -> str:
    """It goes into URLs and logs, so without the matter's key it must not give the path away."""
    return matter.sealer.tag(f"file {path}".encode())[:32]


def list_files(permit: Permit, offset: int = 0, limit: int = 50) -> tuple[list[Standing], int]:
    """Some of them, and how many there are."""
    slots = slots_of(permit)
    shown = slots[offset : offset + limit]
    room = [slot.in_room for slot in slots if slot.in_room]
    taken = [slot.in_room for slot in shown if slot.in_room and not slot.waiting]
    known = standings(permit.matter, taken, room)
    listed = [
        Standing(slot.path, FileStatus.UPLOADED, size=slot.waiting[-1].size)
        if slot.waiting
        else next(known)
        for slot in shown
    ]
    return listed, len(slots)


def find_file(permit: Permit, wanted_id: str) -> Slot:
    for slot in slots_of(permit):
        if file_id(permit.matter, slot.path) == wanted_id:
            return slot
    raise NotFound("The matter has no such file.")


def original_of(permit: Permit, wanted_id: str) -> Original:
    matter, slot = permit.matter, find_file(permit, wanted_id)
    name = slot.path.rpartition("/")[2]
    if not slot.waiting and slot.in_room and slot.in_room.document_id:
        data = matter.original(slot.in_room.document_id)
        return Original(name, len(data), [data])
    kept = Uploads(permit.service.engine, matter).having(State.KEPT)
    if uploads := slot.waiting or [upload for upload in kept if upload.path == slot.path]:
        return Original(name, uploads[-1].size, read_content(permit.service, matter, uploads[-1]))
    raise NotFound(
        "No copy of this file is kept: it is not a document, and it came in a zip or an email, "
        "or it is one from which a file was removed."
    )


def slots_of(permit: Permit) -> list[Slot]:
    """The room in its order, and then what is new to it."""
    # In this order, an upload that is being taken in is seen twice rather than not at all.
    waiting = Uploads(permit.service.engine, permit.matter).having(State.WAITING)
    layout = Layout(permit.matter.room())
    arriving: dict[str, list[Upload]] = {}
    for upload in waiting:
        path, names = upload.path, RoomPaths()
        if upload.change is Change.REMOVE:
            layout.remove(path)
            continue
        while upload.change is Change.ADD and (path in arriving or layout.get(path)):
            path = names.claim(upload.path)
        arriving.setdefault(path, []).append(upload)
    slots = [Slot(file.path, file, arriving.pop(file.path, [])) for file in layout]
    return slots + [
        Slot(path, None, arriving[path]) for path in sorted(arriving, key=place_in_walk)
    ]
