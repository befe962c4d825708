"""Storing what a user uploads, and asking for its analysis. No file is opened here."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from uuid import uuid4

from veridict.service.access.permits import Permit
from veridict.service.uploads.contents import delete_content, save_content
from veridict.service.uploads.incoming import Incoming
from veridict.service.uploads.orders import WHOLE_ROOM, Order, save_order
from veridict.service.work.requests import request_job
from veridict.store.firm.jobs import Job, Kind, Priority
from veridict.store.firm.uploads import Change, Upload, Uploads


def add_upload(permit: Permit, path: str, data: bytes) -> Upload:
    """The file waits for the matter's next analysis."""
    file = Incoming.of(path, data)
    upload = Upload(uuid4().hex, file.path, Change.PUT, file.size)
    with stored(permit, [(upload, file)]):
        return upload


def request_analysis(
    permit: Permit, order: Order = WHOLE_ROOM, priority: Priority = Priority.NORMAL
) -> Job:
    job_id = uuid4().hex
    save_order(permit.matter, job_id, order)
    return request_job(
        permit.service,
        permit.matter.id,
        Kind.ANALYSIS,
        permit.user.id,
        priority=priority,
        job_id=job_id,
    )


@contextmanager
def stored(permit: Permit, files: Sequence[tuple[Upload, Incoming]]) -> Iterator[None]:
    """A worker sees all of the files once the block ends well. Otherwise none is left."""
    try:
        for upload, file in files:
            with file.open() as source:
                save_content(permit.matter, upload, source)
        yield
        if files:
            Uploads(permit.service.engine, permit.matter).add([upload for upload, _ in files])
    except Exception:
        for upload, _ in files:
            delete_content(permit.matter, upload)
        raise
