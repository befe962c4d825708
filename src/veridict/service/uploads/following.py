"""Following an analysis: how far it is, and what its sender should know of how it ended."""

from veridict.service.access.permits import JobPermit, Permit
from veridict.service.refusals import Conflict, NotFound, NotReady
from veridict.service.uploads.orders import files_ordered, order_of
from veridict.service.uploads.standings import FileStatus, lines_about, standings
from veridict.service.work.progress import Phase
from veridict.service.work.requests import cancel_job, request_job
from veridict.store.firm.jobs import Job, Jobs, JobStatus, Kind
from veridict.store.firm.members import Role
from veridict.store.firm.uploads import Change, State, Uploads

_WITHOUT_A_REPORT = (FileStatus.NOT_CONTRACT, FileStatus.UNSUPPORTED, FileStatus.UNREADABLE)


def only_analysis(found: JobPermit) -> JobPermit:
    if found.job.kind is not Kind.ANALYSIS:
        raise NotFound("There is no such analysis.")
    return found


def list_analyses(permit: Permit, offset: int = 0, limit: int = 50) -> tuple[list[Job], int]:
    """Some of them, newest first, and how many there are."""
    jobs, matter_id = Jobs(permit.service.engine), permit.matter.id
    listed = jobs.of_matter(matter_id, Kind.ANALYSIS, offset, limit)
    return listed, jobs.count(matter_id, Kind.ANALYSIS)


def cancel_analysis(analysis: JobPermit) -> JobPermit:
    """Its files stay in the matter, and the next analysis goes on with them."""
    permit = analysis.permit
    permit.require(Role.REVIEWER)
    if not analysis.job.status.ended and _is_last_to_make_a_removal(analysis):
        raise NotReady("This analysis has first to take a removed file out.", retry_after=2)
    job = cancel_job(permit.service, analysis.job)
    if job.status is not JobStatus.CANCELLED:
        raise Conflict(f"This analysis has already ended: its status is {job.status}.")
    if permit.matter.all_work().keys() - {file.document_id for file in permit.matter.room()}:
        # Only a conclusion takes a file that has left the room out of the review, and erases it.
        request_job(permit.service, permit.matter.id, Kind.REFRESH, permit.user.id)
    return JobPermit(permit, job)


def notices_of(analysis: JobPermit) -> list[str]:
    """For a complete analysis of one upload: what of it was not reviewed, and why."""
    service, matter = analysis.permit.service, analysis.permit.matter
    order = order_of(matter, analysis.job.id)
    if analysis.job.status is not JobStatus.COMPLETE or order.upload_id is None:
        return []
    if not (files := files_ordered(service, matter, order)):
        return ["The contract has since been removed from the matter, or replaced."]
    return lines_about([f for f in standings(matter, files) if f.status in _WITHOUT_A_REPORT])


def _is_last_to_make_a_removal(analysis: JobPermit) -> bool:
    engine, matter = analysis.permit.service.engine, analysis.permit.matter
    waiting = Uploads(engine, matter).having(State.WAITING)
    if all(upload.change is not Change.REMOVE for upload in waiting):
        return False
    jobs = Jobs(engine).open_in(matter.id, Kind.ANALYSIS)
    return [job.id for job in jobs if job.phase in (None, Phase.INTAKE)] == [analysis.job.id]
