"""Recording events. Any process may; the servers read them from the database."""

import hashlib
import re
from collections.abc import Sequence
from enum import StrEnum

from veridict.service.context import Service
from veridict.store.firm.events import Detail, Events
from veridict.store.firm.jobs import Job, JobStatus, Kind
from veridict.store.inserts import Inserts

_ID = re.compile(r"[a-z0-9_:-]{1,128}")


class EventType(StrEnum):
    JOB_QUEUED = "job_queued"
    JOB_STARTED = "job_started"
    DECOMPOSITION_COMPLETE = "decomposition_complete"
    CLAUSE_READY = "clause_ready"
    CLAUSE_ANALYZED = "clause_analyzed"
    DOCUMENT_COMPLETE = "document_complete"
    BATCH_COMPLETE = "batch_complete"
    REPORT_READY = "report_ready"
    DRAFT_PHASE_COMPLETE = "draft_phase_complete"
    DRAFT_READY = "draft_ready"
    JOB_FAILED = "job_failed"
    JOB_CANCELLED = "job_cancelled"
    CELL_CHANGED = "cell_changed"
    DISCUSSION_CHANGED = "discussion_changed"
    SAMPLE_CHANGED = "sample_changed"


ENDINGS = frozenset(
    (EventType.REPORT_READY, EventType.DRAFT_READY, EventType.JOB_FAILED, EventType.JOB_CANCELLED)
)
"""A job's last event is one of these."""


def emit(
    service: Service,
    matter_id: str,
    type: str,
    job_id: str | None = None,
    *,
    key: str | None = None,
    clause_ids: Sequence[str] | None = None,
    **details: Detail,
) -> None:
    """Records one event, or one for each of `clause_ids`. A deleted matter gets none.

    A job's event is recorded once for each type, `document_id` and `key`, however often its step
    runs. An event of no job is recorded once if it has a `key`, and otherwise every time.
    """
    type = EventType(type)
    words = [*(clause_ids or ()), *(each for each in details.values() if isinstance(each, str))]
    if not all(map(_ID.fullmatch, words)):
        raise ValueError(f"A {type} event may hold only ids and counts.")
    if clause_ids is not None and not clause_ids:
        return
    if job_id or key:
        key = _identity(job_id, type, details.get("document_id"), key)
    Events(service.engine, matter_id).add(type, job_id, key, details, clause_ids or ())


def emit_first(service: Service, inserts: Inserts, job: Job) -> None:
    """That the job is queued, where it and its matter are among `inserts`."""
    queued, events = EventType.JOB_QUEUED, Events(service.engine, job.matter_id)
    events.begin(inserts, queued, job.id, _identity(job.id, queued), {"kind": job.kind.value})


def _identity(
    job_id: str | None, type: EventType, document_id: Detail = None, key: str | None = None
) -> str:
    return hashlib.sha256(repr((job_id, type.value, document_id, key)).encode()).hexdigest()


def ending_of(job: Job) -> EventType | None:
    """None while the job is queued or running."""
    return {
        JobStatus.COMPLETE: (
            EventType.DRAFT_READY if job.kind is Kind.DRAFT else EventType.REPORT_READY
        ),
        JobStatus.FAILED: EventType.JOB_FAILED,
        JobStatus.CANCELLED: EventType.JOB_CANCELLED,
    }.get(job.status)


def emit_ending(service: Service, job: Job) -> None:
    """Once the job's status is stored, so that whoever hears of a report can fetch it."""
    if ending := ending_of(job):
        emit(service, job.matter_id, ending, job.id)
