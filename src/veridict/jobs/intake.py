"""Taking the room into the store, and deciding what is left to do."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import PurePosixPath
from uuid import uuid4

from veridict.documents.room import Entry
from veridict.errors import NothingToRead
from veridict.jobs.refusals import status_of
from veridict.results.assemble import RoomFile, originals
from veridict.results.documents import Status
from veridict.store.matter import Matter
from veridict.store.records import Recipe, Retry, Stage, Work


def take_in(
    entries: Iterable[Entry], matter: Matter, recipe: Recipe, on_file: Callable[[int], None]
) -> tuple[list[RoomFile], list[Work]]:
    """The room's files, and the work on each distinct document among them, finished or not."""
    room: list[RoomFile] = []
    sizes: dict[str, int] = {}
    for entry in entries:
        room.append(keep_entry(entry, matter, sizes))
        on_file(len(room))
    if not room:
        # More likely a wrong path or a drive that is not mounted than a room that was emptied.
        raise NothingToRead("There are no files to review there. The workspace was not changed.")
    return room, plan_work(room, sizes, matter, recipe)


def keep_entry(entry: Entry, matter: Matter, sizes: dict[str, int]) -> RoomFile:
    """Store the entry's document, if it has one, and add its size to `sizes`."""
    file = _room_file(entry)
    if file.document_id and entry.data is not None:
        matter.add_original(file.document_id, entry.data)
        sizes[file.document_id] = len(entry.data)
    return file


def plan_work(
    room: list[RoomFile], sizes: Mapping[str, int], matter: Matter, recipe: Recipe
) -> list[Work]:
    """Make `room` the matter's room. `sizes` need hold only the documents that are new to it."""
    earlier = matter.all_work()
    work = []
    for document_id, path in originals(room).items():
        size = sizes[document_id] if document_id in sizes else earlier[document_id].size
        fresh = Work(document_id, size, _suffix(path), uuid4().hex, recipe)
        work.append(_carry_over(earlier.get(document_id), fresh))
    changed = [item for item in work if item != earlier.get(item.document_id)]
    if changed or room != matter.room():
        matter.set_room(room, changed)
    return work


def _room_file(entry: Entry) -> RoomFile:
    if entry.error:
        return RoomFile(entry.path, status=status_of(entry.error), reason=str(entry.error))
    if entry.container or entry.data is None:
        reason = "Its contents are listed as files of their own."
        return RoomFile(entry.path, status=Status.CONTAINER, reason=reason)
    return RoomFile(entry.path, hashlib.sha256(entry.data).hexdigest())


def _suffix(path: str) -> str:
    return PurePosixPath(path).suffix.lower()


def _carry_over(earlier: Work | None, fresh: Work) -> Work:
    """As much of the earlier work as still holds."""
    if earlier is None or not _reading_holds(earlier, fresh):
        return fresh
    if earlier.recipe.analyser == fresh.recipe.analyser or earlier.stage is Stage.REFUSED:
        return earlier
    if earlier.stage is Stage.WAITING:
        return fresh
    return replace(fresh, stage=Stage.READ, retry=earlier.retry)


def _reading_holds(earlier: Work, fresh: Work) -> bool:
    if (earlier.suffix, earlier.recipe.reader) != (fresh.suffix, fresh.recipe.reader):
        return False
    if earlier.retry is Retry.ON_ANOTHER_MACHINE:
        return earlier.recipe.machine == fresh.recipe.machine
    return not (earlier.retry is Retry.NEXT_RUN and earlier.finished)
