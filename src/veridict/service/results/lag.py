"""What a matter's latest conclusion does not hold yet, and whether that is being seen to."""

from dataclasses import dataclass

from veridict.service.access.permits import Permit
from veridict.service.results.current import Conclusion, is_fresh
from veridict.service.work.progress import JobProgress, progress_of
from veridict.store.firm.jobs import Job, Jobs, JobStatus, Kind
from veridict.store.firm.uploads import State, Uploads


@dataclass(frozen=True, slots=True)
class Lag:
    reviewing: JobProgress | None
    """Of the analysis that is queued or running."""
    busy: bool
    behind: bool
    """Whether a decision, the deal, the audit or a column has changed since."""
    waiting_files: int
    """Uploads and removals that no analysis has taken in."""
    stopped: JobProgress | None
    """Of the last analysis or refresh, if it failed or was cancelled and nothing has followed."""


def lag_of(permit: Permit, conclusion: Conclusion | None) -> Lag:
    service, matter = permit.service, permit.matter
    jobs = Jobs(service.engine)
    running = [job for job in jobs.open_in(matter.id) if job.kind is not Kind.DRAFT]
    analyses = [job for job in running if job.kind is Kind.ANALYSIS]
    analysis = min(analyses, key=lambda job: job.created_at, default=None)
    stopped = None if running else _stopped(jobs, matter.id)
    return Lag(
        reviewing=progress_of(service, analysis) if analysis else None,
        busy=bool(running),
        behind=conclusion is not None and not is_fresh(conclusion, matter),
        waiting_files=0 if analysis else len(Uploads(service.engine, matter).having(State.WAITING)),
        stopped=progress_of(service, stopped) if stopped else None,
    )


def _stopped(jobs: Jobs, matter_id: str) -> Job | None:
    kinds = (Kind.ANALYSIS, Kind.REFRESH)
    latest = (job for kind in kinds for job in jobs.of_matter(matter_id, kind, 0, 1))
    last = max(latest, key=lambda job: job.created_at, default=None)
    return last if last and last.status in (JobStatus.FAILED, JobStatus.CANCELLED) else None
