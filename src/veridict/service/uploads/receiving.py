"""Storing what a user uploads to a room, and asking for its analysis. No file is parsed here."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from uuid import uuid4

from veridict.documents.limits import MEGABYTE
from veridict.documents.names import RoomPaths
from veridict.errors import InputError
from veridict.service.access.permits import Permit
from veridict.service.context import Service
from veridict.service.refusals import Conflict
from veridict.service.uploads.contents import delete_chunks, save_chunks
from veridict.service.uploads.incoming import Incoming
from veridict.service.uploads.orders import WHOLE_ROOM, Order, save_order
from veridict.service.uploads.retries import Submission, submit
from veridict.service.webhooks.registering import check_destination, register_webhook
from veridict.service.work.requests import request_job
from veridict.store.firm.jobs import Job, Kind, Priority
from veridict.store.firm.members import Role
from veridict.store.firm.register import Register
from veridict.store.firm.uploads import Change, Upload, Uploads
from veridict.store.inserts import Inserts, inserting

IN_ROW_BYTES = MEGABYTE
"""The most that one request's files may come to, and go into the database with it."""


@dataclass(frozen=True, slots=True)
class Wishes:
    """How an analysis is to run."""

    order: Order = WHOLE_ROOM
    priority: Priority = Priority.NORMAL
    webhook_url: str | None = None

    def check(self, service: Service) -> None:
        k, max_votes, limit = self.order.k, self.order.max_votes, service.settings.max_votes_limit
        if not all(1 <= value <= limit for value in (k, max_votes) if value is not None):
            raise InputError(f"voting_config: k and max_votes should be from 1 to {limit}.")
        if k and max_votes and k > max_votes:
            raise InputError("voting_config: k should be no more than max_votes.")
        if self.webhook_url:
            check_destination(service, self.webhook_url)

    def start(self, permit: Permit, job_id: str) -> Job:
        service, matter = permit.service, permit.matter
        if self.webhook_url:
            register_webhook(service, matter, job_id, self.webhook_url)
        return request_job(
            service,
            matter.id,
            Kind.ANALYSIS,
            permit.user.id,
            priority=self.priority,
            job_id=job_id,
            renew=not self.order.own_matter,
        )


@dataclass(frozen=True, slots=True)
class Arrival:
    file: Incoming
    path: str
    change: Change
    id: str = field(default_factory=lambda: uuid4().hex)


_DEFAULT_WISHES = Wishes()


def arrivals(files: Sequence[Incoming], *, placed: bool = False) -> list[Arrival]:
    """Two files of one name are both kept. A zip that comes alone stands for the room, as it does
    on the command line, unless it has a folder or was `placed` at its path on purpose.
    """
    paths = RoomPaths()
    alone = len(files) == 1 and not placed and "/" not in files[0].path
    change = Change.UNPACK if alone else Change.PUT
    return [Arrival(file, paths.claim(file.path), change) for file in files]


def add_upload(permit: Permit, path: str, data: bytes) -> Upload:
    return add_uploads(permit, arrivals([Incoming.of(path, data)], placed=True))[0]


def add_uploads(permit: Permit, files: Sequence[Arrival]) -> list[Upload]:
    """They wait for the matter's next analysis."""
    permit.require(Role.REVIEWER)
    Register(permit.service.engine).renew(permit.matter.id)
    with stored(permit, files) as uploads:
        return uploads


def request_analysis(
    permit: Permit,
    wishes: Wishes = _DEFAULT_WISHES,
    files: Sequence[Arrival] = (),
    idempotency_key: str | None = None,
) -> Job:
    """Of the whole room, with all that waits and with `files`."""
    permit.require(Role.REVIEWER)
    wishes.check(permit.service)
    if not (files or Uploads(permit.service.engine, permit.matter).any() or permit.matter.room()):
        raise Conflict("The matter has no files to analyse. Upload some first.")

    @contextmanager
    def prepare(job_id: str) -> Iterator[Permit]:
        with stored(permit, files, job_id, wishes.order):
            yield permit

    content = (permit.matter.id, wishes, *((f.path, f.change, f.file.digest) for f in files))
    submission = Submission(content, prepare, wishes.start)
    return submit(permit.service, permit.principal, submission, idempotency_key).job


@contextmanager
def stored(
    permit: Permit, files: Sequence[Arrival], job_id: str = "", order: Order = WHOLE_ROOM
) -> Iterator[list[Upload]]:
    """A worker sees all of the files or none. If the block raises, nothing of them is left."""
    engine, matter, uploads = permit.service.engine, permit.matter, _uploads(files)
    try:
        with inserting(engine) as inserts:
            stage(permit, inserts, files, job_id, order)
        yield uploads
    except Exception:
        for upload in uploads:
            delete_chunks(matter, upload)
        Uploads(engine, matter).forget(uploads)
        matter.orders.delete(job_id)
        raise


def stage(
    permit: Permit, inserts: Inserts, files: Sequence[Arrival], job_id: str, order: Order
) -> None:
    """Large files go to the blobs now. All else waits for the commit of `inserts`."""
    if files:
        permit.service.require_own_store()
    matter, uploads, contents = permit.matter, _uploads(files), {}
    for upload, each in zip(uploads, files, strict=True):
        with each.file.open() as source:
            if upload.in_row:
                contents[upload.id] = source.read()
            else:
                save_chunks(matter, upload, source)
    Uploads(permit.service.engine, matter).add(inserts, uploads, contents)
    save_order(inserts, matter, job_id, order)


def _uploads(files: Sequence[Arrival]) -> list[Upload]:
    in_rows = sum(each.file.size for each in files) <= IN_ROW_BYTES
    return [Upload(f.id, f.path, f.change, f.file.size, in_row=in_rows) for f in files]
