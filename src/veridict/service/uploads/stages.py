"""Where the review of a matter stands as a whole. Cheap enough for each matter of a list."""

from dataclasses import dataclass
from enum import StrEnum

from veridict.results.documents import Status
from veridict.service.access.permits import Permit
from veridict.service.access.principals import Principal
from veridict.service.context import Service
from veridict.service.matters import Standing, list_matters
from veridict.service.work.progress import JobProgress, progress_of
from veridict.store.firm.jobs import Job, Jobs, JobStatus, Kind
from veridict.store.firm.uploads import Change, State, Uploads


class Stage(StrEnum):
    EMPTY = "empty"
    WAITING = "waiting"
    """Files were uploaded, and nobody has asked for their analysis."""
    RUNNING = "running"
    STOPPED = "stopped"
    FAILED = "failed"
    UPDATING = "updating"
    """Reviewed, and being concluded again after a change."""
    REVIEWED = "reviewed"


@dataclass(frozen=True, slots=True)
class Headway:
    stage: Stage
    files: int
    """Those in the room, without those that wait."""
    unread: int
    waiting: int
    progress: JobProgress | None
    """Of the analysis that is running, or of the job that failed."""
    open_analyses: tuple[str, ...]
    """Newest first."""


def is_reviewing(permit: Permit) -> bool:
    """Whether files are being read, so that more results may come."""
    return bool(Jobs(permit.service.engine).open_in(permit.matter.id, Kind.ANALYSIS))


def headway_of(permit: Permit) -> Headway:
    service, matter = permit.service, permit.matter
    jobs = Jobs(service.engine)
    # Jobs first: one that ends meanwhile is then seen as running, and its event follows.
    open_jobs = sorted(jobs.open_in(matter.id), key=lambda job: job.created_at, reverse=True)
    analyses = [job for job in open_jobs if job.kind is Kind.ANALYSIS]
    uploads = Uploads(service.engine, matter).having(State.WAITING)
    waiting = len({upload.path for upload in uploads if upload.change is not Change.REMOVE})
    tally = matter.tally()
    job: Job | None = None
    if analyses:
        stage = Stage.RUNNING
        job = min(analyses, key=lambda each: (each.status is JobStatus.QUEUED, each.created_at))
    elif waiting or not tally:
        stage = Stage.WAITING if waiting else Stage.EMPTY
    else:
        stage, job = _after_analysis(jobs, matter.id)
    return Headway(
        stage,
        tally.total(),
        tally[Status.UNREADABLE] + tally[Status.UNSUPPORTED],
        waiting,
        progress_of(service, job) if job else None,
        tuple(each.id for each in analyses),
    )


def list_headways(
    service: Service, principal: Principal, offset: int, limit: int
) -> tuple[list[tuple[Standing, Headway]], int]:
    """Some of the caller's matters, newest first, and how many there are."""
    standings, total = list_matters(service, principal, offset, limit)
    listed = [
        (standing, headway_of(Permit(service, principal, matter, standing.role)))
        for standing in standings
        if (matter := service.store.matter(standing.registration.matter_id))
    ]
    return listed, total


def _after_analysis(jobs: Jobs, matter_id: str) -> tuple[Stage, Job | None]:
    analysis = jobs.of_matter(matter_id, Kind.ANALYSIS, limit=1)
    if analysis and analysis[0].status is JobStatus.CANCELLED:
        return Stage.STOPPED, None
    if analysis and analysis[0].status is JobStatus.FAILED:
        return Stage.FAILED, analysis[0]
    both = analysis + jobs.of_matter(matter_id, Kind.REFRESH, limit=1)
    last = max(both, key=lambda job: job.created_at, default=None)
    if last and last.status is JobStatus.FAILED:
        return Stage.FAILED, last
    return (Stage.UPDATING if any(not job.status.ended for job in both) else Stage.REVIEWED), None
