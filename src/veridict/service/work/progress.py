"""How far a job is, and how long the rest may take at the speed measured so far."""

import math
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from itertools import pairwise
from statistics import median
from time import monotonic

from veridict.drafting.records.progress import Phase as DraftPhase
from veridict.service.context import Service
from veridict.store.firm.jobs import Job, Jobs, JobStatus, Kind
from veridict.store.firm.moments import now

_RECENT_JOBS = 20
_RECENT_KEPT_SECONDS = 1.0
_UNMEASURED_SECONDS = 5.0
"""For a whole job, or for each document, until the first has been timed."""
_INTAKE_PERCENT, _DOCUMENTS_PERCENT = 5, 85


class Phase(StrEnum):
    """Of an analysis or a refresh. A draft has its own."""

    INTAKE = "intake"
    DECOMPOSITION = "decomposition"
    VOTING = "voting"
    REPORTING = "reporting"


@dataclass(frozen=True, slots=True)
class JobProgress:
    phase: str
    """The job's status, unless it is running."""
    percent: int
    seconds_left: int
    documents_done: int
    documents_total: int
    clauses_decomposed: int
    clauses_analyzed: int
    error: str | None
    """Why it failed. It may name a file, so it is for the matter's members alone."""


def progress_of(service: Service, job: Job) -> JobProgress:
    return JobProgress(
        phase=job.phase if job.phase and job.status is JobStatus.IN_PROGRESS else job.status.value,
        percent=_percent(job),
        seconds_left=0 if job.status.ended else max(1, math.ceil(_seconds_left(service, job))),
        documents_done=job.documents_done,
        documents_total=job.documents_total,
        clauses_decomposed=job.clauses_decomposed,
        clauses_analyzed=job.clauses_analyzed,
        error=_error(service, job),
    )


def place_of_error(job: Job) -> str:
    return f"{job.matter_id}/jobs/{job.id}/error"


def _error(service: Service, job: Job) -> str | None:
    if job.sealed_error and (matter := service.store.matter(job.matter_id)):
        return matter.sealer.open(job.sealed_error, place_of_error(job)).decode()
    return None


def _percent(job: Job) -> int:
    if job.status is JobStatus.COMPLETE:
        return 100
    if job.phase is None or job.phase == Phase.INTAKE:
        return 0
    if job.kind is Kind.DRAFT:
        return 100 * list(DraftPhase).index(DraftPhase(job.phase)) // len(DraftPhase)
    share = job.effort_done / job.effort_total if job.effort_total else 1
    return _INTAKE_PERCENT + int(_DOCUMENTS_PERCENT * share)


def _seconds_left(service: Service, job: Job) -> float:
    recent = service.part(_Recent).jobs(job.kind)
    if not job.documents_total:
        usual = _typical([_seconds(each.started_at, each.finished_at) for each in recent])
        return _wait(service, job, recent, usual) + usual - _seconds(job.started_at, now())
    recent = [each for each in recent if each.documents_total]
    concluding = [_seconds(j.reviewed_at, j.finished_at) / j.documents_total for j in recent]
    to_conclude = job.documents_total * median(concluding or [0]) - _seconds(job.reviewed_at, now())
    return _reviewing_left(job, recent) + max(0, to_conclude)


def _wait(service: Service, job: Job, recent: list[Job], usual: float) -> float:
    """Jobs run side by side, so a queue may move on more often than one job takes."""
    if job.status is not JobStatus.QUEUED:
        return 0.0
    gaps = [_seconds(earlier.finished_at, later.finished_at) for later, earlier in pairwise(recent)]
    return Jobs(service.engine).ahead_of(job) * min(usual, _typical(gaps))


class _Recent:
    """The latest complete jobs, newest first. A burst of uploads reads them once."""

    def __init__(self, service: Service) -> None:
        self._jobs = Jobs(service.engine)
        self._kept: dict[Kind, tuple[float, list[Job]]] = {}

    def jobs(self, kind: Kind) -> list[Job]:
        until, jobs = self._kept.get(kind, (0.0, []))
        if until <= monotonic():
            jobs = self._jobs.latest_complete(kind, _RECENT_JOBS)
            self._kept[kind] = monotonic() + _RECENT_KEPT_SECONDS, jobs
        return jobs


def _reviewing_left(job: Job, recent: list[Job]) -> float:
    so_far = _seconds(job.started_at, now())
    if job.effort_done:
        return so_far * (job.effort_total - job.effort_done) / job.effort_done
    if recent:
        paces = [_seconds(j.started_at, j.reviewed_at) / j.effort_total for j in recent]
        return max(0, median(paces) * job.effort_total - so_far)
    return _UNMEASURED_SECONDS * job.documents_total


def _typical(seconds: list[float]) -> float:
    return median(seconds) if seconds else _UNMEASURED_SECONDS


def _seconds(start: datetime | None, end: datetime | None) -> float:
    return (end - start).total_seconds() if start and end else 0.0
