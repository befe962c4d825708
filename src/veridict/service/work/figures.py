"""How the workers are doing, for metrics. From the database, so any process gives the same."""

from dataclasses import dataclass

from veridict.service.context import Service
from veridict.store.firm.jobs import Jobs, JobStatus, Kind
from veridict.store.firm.moments import now
from veridict.store.firm.tasks import Tasks
from veridict.store.firm.workers import Workers


@dataclass(frozen=True, slots=True)
class Figures:
    jobs: dict[tuple[Kind, JobStatus], int]
    waiting_tasks: int
    """Documents and other parts of the running jobs that are not yet done."""
    oldest_wait_seconds: float
    """Of the jobs that have not started."""
    live_workers: int


def figures_of(service: Service) -> Figures:
    jobs, moment = Jobs(service.engine), now()
    silences = [(moment - p.seen_at).total_seconds() for p in Workers(service.engine).pulses()]
    return Figures(
        jobs.tally(),
        Tasks(service.engine).glance().tasks,
        max(0.0, (moment - (jobs.oldest_queued() or moment)).total_seconds()),
        sum(silence < service.settings.worker_timeout for silence in silences),
    )
