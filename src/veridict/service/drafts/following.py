"""How far a matter's drafts have come, and stopping or deleting one."""

from datetime import datetime
from enum import StrEnum
from typing import Literal

from veridict.drafting.orchestrating.phases import PHASES
from veridict.drafting.records.brief import DocumentType
from veridict.drafting.records.progress import Agent, Phase
from veridict.jobs.drafting.exporting import NOTE
from veridict.results.cells import Record
from veridict.service.access.permits import Permit
from veridict.service.access.spelling import is_id
from veridict.service.drafts import kept
from veridict.service.drafts.kept import Docket, Headway
from veridict.service.refusals import NotFound
from veridict.service.work.progress import progress_of
from veridict.service.work.requests import cancel_job
from veridict.store.firm.jobs import Job, Jobs, JobStatus, Kind
from veridict.store.firm.members import Role


class PhaseStatus(StrEnum):
    WAITING = "waiting"
    IN_PROGRESS = "in_progress"
    COMPLETE = "complete"
    BLOCKED = "blocked"
    NOT_RUN = "not_run"


class PhaseProgress(Record):
    phase: Phase
    agent: Agent
    status: PhaseStatus


class DraftStatus(Record):
    id: str
    document_type: DocumentType
    status: JobStatus | Literal["blocked"]
    """`blocked` is a draft that a gate stopped. It has a review note, and no paper."""
    requested_by: str
    created_at: datetime
    finished_at: datetime | None
    phases: tuple[PhaseProgress, ...]
    files: tuple[str, ...]
    """Those that the caller may have."""
    missing: tuple[str, ...]
    """What a failed gate asks for. Like `notices` and `error`, it is not shown to a viewer."""
    notices: tuple[str, ...]
    error: str | None


def draft_status(permit: Permit, draft_id: str) -> DraftStatus:
    if (status := _status(permit, _job(permit, draft_id))) is None:
        raise no_such_draft()
    return status


def list_drafts(permit: Permit, offset: int, limit: int) -> tuple[list[DraftStatus], int]:
    """Newest first, and how many there are in all."""
    jobs, matter_id = Jobs(permit.service.engine), permit.matter.id
    statuses = (
        _status(permit, job) for job in jobs.of_matter(matter_id, Kind.DRAFT, offset, limit)
    )
    return list(filter(None, statuses)), jobs.count(matter_id, Kind.DRAFT)


def cancel_draft(permit: Permit, draft_id: str) -> DraftStatus:
    """One that has ended stays as it is."""
    permit.require(Role.REVIEWER)
    cancel_job(permit.service, _job(permit, draft_id))
    return draft_status(permit, draft_id)


def delete_draft(permit: Permit, draft_id: str) -> None:
    """The job goes last, so that a deletion which broke off can be asked for again."""
    permit.require(Role.REVIEWER)
    job = _job(permit, draft_id)
    permit.require_no_hold()
    cancel_job(permit.service, job)
    Docket(permit.matter, job.id).delete()
    Jobs(permit.service.engine).delete(job.id)


def no_such_draft() -> NotFound:
    return NotFound("There is no such draft.")


def sees_confidences(permit: Permit) -> bool:
    """The summary, the confidential fields, and all that the agents made of them."""
    return permit.role.covers(Role.REVIEWER)


def _job(permit: Permit, draft_id: str) -> Job:
    job = Jobs(permit.service.engine).get(draft_id) if is_id(draft_id) else None
    if not (job and job.matter_id == permit.matter.id and job.kind is Kind.DRAFT):
        raise no_such_draft()
    return job


def _status(permit: Permit, job: Job) -> DraftStatus | None:
    docket = Docket(permit.matter, job.id)
    order, headway = docket.get(kept.ORDER), docket.get(kept.HEADWAY)
    if not (order and headway):
        return None
    kind, is_complete = order.brief.document_type, job.status is JobStatus.COMPLETE
    status = DraftStatus(
        id=job.id,
        document_type=kind,
        status="blocked" if is_complete and headway.missing else job.status,
        requested_by=job.user_id,
        created_at=job.created_at,
        finished_at=job.finished_at,
        phases=tuple(
            PhaseProgress(phase=phase, agent=PHASES[phase].agent, status=_of(phase, job, headway))
            for phase in Phase
        ),
        files=headway.files if is_complete else (),
        missing=headway.missing,
        notices=headway.notices,
        error=progress_of(permit.service, job).error if job.status is JobStatus.FAILED else None,
    )
    if sees_confidences(permit):
        return status
    outward = tuple(name for name in status.files if kind.is_outward and name != NOTE)
    hidden = {"files": outward, "missing": (), "notices": (), "error": None}
    return status.model_copy(update=hidden)


def _of(phase: Phase, job: Job, headway: Headway) -> PhaseStatus:
    if phase in headway.done:
        is_blocked = headway.missing and phase is headway.done[-1]
        return PhaseStatus.BLOCKED if is_blocked else PhaseStatus.COMPLETE
    if headway.missing or job.status.ended:
        return PhaseStatus.NOT_RUN
    is_next = list(Phase).index(phase) == len(headway.done)
    is_running = is_next and job.status is JobStatus.IN_PROGRESS
    return PhaseStatus.IN_PROGRESS if is_running else PhaseStatus.WAITING
