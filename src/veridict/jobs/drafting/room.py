"""Reads what a letter needs from a reviewed workspace, which it never changes."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from veridict.drafting.bundle import Source
from veridict.drafting.records.brief import Brief
from veridict.drafting.records.room import Room
from veridict.drafting.room.merging import room_of
from veridict.errors import InputError, WorkspaceBusy
from veridict.jobs.delivered import delivered_review, reviewed_folder
from veridict.jobs.workspace import open_unlocked
from veridict.results.review import Review
from veridict.store.matter import Matter


def read_room(
    folder: Path, contracts: Sequence[str], brief: Brief, request: str = ""
) -> tuple[Room, list[Source]]:
    """With its contracts' papers. The request only helps to choose among clauses."""
    if not brief.document_type.is_from_room:
        raise InputError(
            "workspace is for consent requests and for deal, breach and non-renewal notices. "
            "For this document, list the contract under documents."
        )
    review = delivered_review(reviewed_folder(folder))
    with open_unlocked(folder) as matter:
        return room_in(review, matter, contracts, brief, request)


def room_in(
    review: Review, matter: Matter, contracts: Sequence[str], brief: Brief, request: str
) -> tuple[Room, list[Source]]:
    ids = {file.path: file.document_id or "" for file in review.documents}
    stored = set(matter.contracts())

    @cache
    def read(path: str) -> Source:
        if ids[path] not in stored:
            raise WorkspaceBusy("The workspace is being changed. Let its review finish first.")
        contract = matter.contract(ids[path])
        return Source(ids[path], path, contract.document, contract.outline, contract.facts)

    room = room_of(review, contracts, brief, request, read)
    return room, [read(path) for path in room.paths]
