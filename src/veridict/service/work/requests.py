"""Asking for work, and calling it off. A request is one row, which any worker may take up."""

import sqlalchemy as sa

from veridict.service.access.auditing import record_ending
from veridict.service.context import Service
from veridict.service.events.emitting import EventType, emit, emit_ending
from veridict.store.firm.job_changes import changing
from veridict.store.firm.jobs import OPEN, Job, Jobs, JobStatus, Kind, Priority
from veridict.store.firm.register import Register


def request_job(
    service: Service,
    matter_id: str,
    kind: Kind,
    user_id: str,
    *,
    priority: Priority = Priority.NORMAL,
    job_id: str | None = None,
    renew: bool = True,
) -> Job:
    """Store what the job needs first. Asking twice with one `job_id` makes one job.

    A refresh that has not started will see all that is stored by now, so it serves again.
    """
    jobs = Jobs(service.engine)
    if kind is Kind.REFRESH:
        for waiting in jobs.open_in(matter_id, kind):
            if waiting.status is JobStatus.QUEUED:
                return waiting
    try:
        job = jobs.add(matter_id, kind, user_id, priority, job_id)
    except sa.exc.IntegrityError:
        if job_id and (earlier := jobs.get(job_id)) and earlier.matter_id == matter_id:
            return earlier
        raise
    if renew:  # A matter that was opened for this job has its whole retention already.
        Register(service.engine).renew(matter_id)
    emit(service, matter_id, EventType.JOB_QUEUED, job.id, kind=kind.value)
    return job


def cancel_job(service: Service, job: Job) -> Job:
    """The job as it now stands: one that had ended stays as it was. Finished work is kept."""
    end_job(service, job.id, JobStatus.CANCELLED)
    return Jobs(service.engine).get(job.id) or job


def cancel_matter(service: Service, matter_id: str) -> None:
    for job in Jobs(service.engine).open_in(matter_id):
        cancel_job(service, job)


def end_job(
    service: Service, job_id: str, status: JobStatus, sealed_error: bytes | None = None
) -> None:
    """The first ending holds. Whoever hears of it can already read it."""
    with changing(service.engine, job_id) as change:
        if first := change.status in OPEN:
            change.end(status, sealed_error)
    if job := Jobs(service.engine).get(job_id):
        if first:
            record_ending(service, job)
        emit_ending(service, job)
