"""Every file of a room with what came of it, in a few queries however many files there are."""

from dataclasses import dataclass

from veridict.documents.model import Flag
from veridict.documents.room import CLUTTER
from veridict.results.assemble import Outcome, file_row, originals
from veridict.service.access.permits import Permit
from veridict.service.uploads.files import Slot, slots_of
from veridict.service.uploads.stand_ins import NOT_UPLOADED
from veridict.service.uploads.standings import FileStatus
from veridict.store.firm.uploads import State, Uploads


@dataclass(frozen=True, slots=True)
class Item:
    path: str
    status: FileStatus
    has_original: bool
    reason: str | None = None
    document_id: str | None = None
    has_text: bool = False
    title: str | None = None
    parties: tuple[str, ...] = ()
    pages: int | None = None
    flags: tuple[Flag, ...] = ()


def inventory_of(permit: Permit) -> list[Item]:
    """In the order of the room."""
    slots, outcomes = slots_of(permit), permit.matter.outcomes()
    cited_as = originals(slot.in_room for slot in slots if slot.in_room)
    kept = {each.path for each in Uploads(permit.service.engine, permit.matter).having(State.KEPT)}
    return [_item(slot, outcomes, cited_as, slot.path in kept) for slot in slots]


def taken_paths(permit: Permit) -> list[str]:
    """Those at which an upload would replace something that anyone could miss."""
    slots, no_loss = slots_of(permit), {*CLUTTER, NOT_UPLOADED}
    return [s.path for s in slots if s.waiting or not (s.in_room and s.in_room.reason in no_loss)]


def _item(slot: Slot, outcomes: dict[str, Outcome], cited_as: dict[str, str], kept: bool) -> Item:
    file = slot.in_room
    if slot.waiting or file is None:
        return Item(slot.path, FileStatus.UPLOADED, True)
    if file.document_id is None:
        return Item(slot.path, FileStatus(file.status or FileStatus.UNREADABLE), kept, file.reason)
    if (outcome := outcomes.get(file.document_id)) is None:
        return Item(slot.path, FileStatus.PENDING, True, document_id=file.document_id)
    row, facts = file_row(file, outcome, cited_as[file.document_id]), outcome.facts
    return Item(
        slot.path,
        FileStatus(row.status),
        True,
        row.reason,
        file.document_id,
        has_text=outcome.format is not None,
        title=facts.title if facts else None,
        parties=tuple(party.name for party in facts.parties) if facts else (),
        pages=row.page_count,
        flags=row.flags,
    )
