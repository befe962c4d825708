"""The documents of a matter that a draft is made from."""

from collections.abc import Sequence

from veridict.documents.errors import ReadError
from veridict.documents.room import CLUTTER
from veridict.drafting.bundle import Source
from veridict.drafting.records.common import Unresolved
from veridict.errors import InputError, VeridictError
from veridict.jobs.asking.opening import open_stored
from veridict.jobs.drafting.sources import MOST_DOCUMENTS, not_read
from veridict.results.assemble import RoomFile
from veridict.results.documents import Status
from veridict.service.drafts.kept import Listed
from veridict.service.refusals import NotReady
from veridict.store.matter import Matter


def chosen_documents(matter: Matter, ids: Sequence[str]) -> tuple[list[Listed], list[Unresolved]]:
    """Those that gave text, an exact copy once, and a blocker for each that did not."""
    listed: dict[str, Listed] = {}
    unread: list[Unresolved] = []
    for file in _with_attachments(matter.room(), ids):
        if why := _why_unread(matter, file):
            unread.append(not_read(file.path, why))
        elif file.document_id:
            listed.setdefault(file.document_id, Listed(id=file.document_id, path=file.path))
    return list(listed.values()), unread


def open_sources(
    matter: Matter, documents: Sequence[Listed]
) -> tuple[list[Source], list[Unresolved]]:
    """With a blocker for each spreadsheet that cannot be read, which is not known until now."""
    sources, unread = [], []
    for listed in documents:
        work = matter.find_work(listed.id)
        if work is None or not work.finished:
            raise VeridictError(
                f"{listed.path} was removed, or is being read again. Ask for a new draft."
            )
        outcome = matter.outcome(listed.id)
        try:
            read = open_stored(
                matter, listed.id, outcome.flags, outcome.facts, spreadsheet=not outcome.format
            )
        except ReadError as error:
            unread.append(not_read(listed.path, str(error)))
        else:
            sources.append(Source(listed.id, listed.path, read.document, read.outline, read.facts))
    return sources, unread


def _with_attachments(room: Sequence[RoomFile], ids: Sequence[str]) -> list[RoomFile]:
    first = {file.document_id: file for file in reversed(room)}
    files: dict[str, RoomFile] = {}
    for number, id in enumerate(ids, start=1):
        if id not in first:
            raise InputError(
                f"documents[{number}] is not the id of a document of this matter. "
                "Upload the file, let its analysis finish, and give its id."
            )
        path = first[id].path
        files |= {f.path: f for f in room if f.path == path or f.path.startswith(f"{path}/")}
    if len(files) > MOST_DOCUMENTS:
        raise InputError(f"A draft may have at most {MOST_DOCUMENTS} documents.")
    return list(files.values())


def _why_unread(matter: Matter, file: RoomFile) -> str | None:
    if file.document_id is None:
        return None if file.status is Status.CONTAINER or file.reason in CLUTTER else file.reason
    work = matter.find_work(file.document_id)
    if work is None or not work.finished:
        raise NotReady(f"{file.path} is still being read. Ask again when that has finished.")
    outcome = matter.outcome(file.document_id)
    has_text = outcome.format or outcome.status is Status.NOT_CONTRACT
    return None if has_text else outcome.reason or "It gave no text."
