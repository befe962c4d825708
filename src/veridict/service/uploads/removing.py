"""Taking a file, or a contract with its analysis, out of a matter."""

from collections.abc import Sequence
from uuid import uuid4

from veridict.service.access.permits import JobPermit, Permit
from veridict.service.matters import delete_matter
from veridict.service.refusals import Conflict, NotReady
from veridict.service.uploads.contents import delete_chunks
from veridict.service.uploads.files import find_file
from veridict.service.uploads.orders import WHOLE_ROOM, Order, files_ordered, order_of
from veridict.service.uploads.receiving import request_analysis
from veridict.service.work.progress import Phase
from veridict.store.firm.idempotency_keys import forget_key_of
from veridict.store.firm.jobs import Job, Jobs, JobStatus, Kind
from veridict.store.firm.members import Role
from veridict.store.firm.uploads import Change, State, Upload, Uploads
from veridict.store.inserts import inserting


def remove_file(permit: Permit, file_id: str) -> Job | None:
    """With its members, if it has any. The job, if one is needed, erases all that came of it."""
    _check_may_remove(permit)
    slot = find_file(permit, file_id)
    _withdraw(permit, slot.waiting)
    return _take_out(permit, slot.path) if slot.in_room else None


def delete_analysis(analysis: JobPermit) -> None:
    """With its contract, and with the matter too if that was opened for it and has nothing else."""
    permit, job = analysis.permit, analysis.job
    _check_may_remove(permit)
    order = order_of(permit.matter, job.id)
    if order.upload_id is None:
        raise Conflict("This analysis is of a whole matter. Remove files, or delete the matter.")
    uploads = Uploads(permit.service.engine, permit.matter)
    if order.own_matter and _is_all_there_is(permit, order):
        delete_matter(permit)
        return
    if not job.status.ended:
        raise Conflict("This analysis has not ended. Cancel it first.")
    if (upload := uploads.get(order.upload_id)) and upload.state is State.WAITING:
        _withdraw(permit, [upload])
    elif files := files_ordered(permit.service, permit.matter, order):
        _take_out(permit, files[0].path)
    if not Jobs(permit.service.engine).delete(job.id):
        raise NotReady("A worker is still letting go of this analysis.", retry_after=2)
    forget_key_of(permit.service.engine, permit.matter.id, job.id)
    permit.matter.orders.delete(job.id)


def _check_may_remove(permit: Permit) -> None:
    permit.require(Role.REVIEWER)
    permit.service.require_own_store()
    permit.require_no_hold()


def _is_all_there_is(permit: Permit, order: Order) -> bool:
    if Jobs(permit.service.engine).count(permit.matter.id, Kind.DRAFT):
        return False
    waiting = Uploads(permit.service.engine, permit.matter).having(State.WAITING)
    return all(upload.id == order.upload_id for upload in waiting) and (
        permit.matter.room() == files_ordered(permit.service, permit.matter, order)
    )


def _withdraw(permit: Permit, waiting: Sequence[Upload]) -> None:
    if not waiting:
        return
    for job in Jobs(permit.service.engine).open_in(permit.matter.id, Kind.ANALYSIS):
        if job.status is JobStatus.IN_PROGRESS and job.phase in (None, Phase.INTAKE):
            raise NotReady("The matter's uploads are being taken in.", retry_after=2)
    Uploads(permit.service.engine, permit.matter).forget(waiting)
    for upload in waiting:
        delete_chunks(permit.matter, upload)


def _take_out(permit: Permit, path: str) -> Job:
    """Files are often removed one after another, so an analysis that has not begun serves again."""
    removal = Upload(uuid4().hex, path, Change.REMOVE)
    with inserting(permit.service.engine) as inserts:
        Uploads(permit.service.engine, permit.matter).add(inserts, [removal], {})
    for job in Jobs(permit.service.engine).open_in(permit.matter.id, Kind.ANALYSIS):
        if job.status is JobStatus.QUEUED and order_of(permit.matter, job.id) == WHOLE_ROOM:
            return job
    return request_analysis(permit)
