"""A task in a worker's hands, with all that its steps need."""

from dataclasses import dataclass

from veridict.jobs.hearing import ModelStage
from veridict.jobs.pool import Pool
from veridict.service.context import Service
from veridict.service.events.emitting import EventType, emit
from veridict.service.work.hearings import Hearings
from veridict.service.work.progress import place_of_error
from veridict.service.work.requests import end_job
from veridict.store.firm.job_changes import changing
from veridict.store.firm.jobs import Job, Jobs, JobStatus
from veridict.store.firm.tasks import Task
from veridict.store.matter import Matter


class CalledOff(Exception):
    """The job has ended, or its matter has been deleted."""


@dataclass(frozen=True, slots=True)
class Assignment:
    service: Service
    pool: Pool
    hearings: Hearings
    matter: Matter
    job: Job
    task: Task

    @property
    def models(self) -> ModelStage | None:
        return self.hearings.stage(self.matter, self.job)

    def check_wanted(self) -> None:
        self.pool.pause(0)  # Raises if the worker is stopping.
        job = Jobs(self.service.engine).get(self.job.id)
        if job is None or job.status.ended:
            raise CalledOff

    def enter(self, phase: str) -> None:
        with changing(self.service.engine, self.job.id) as change:
            change.enter(phase)

    def tell(self, type: EventType, key: str | None = None, **details: str | int) -> None:
        """Once, however often the step runs."""
        emit(self.service, self.matter.id, type, self.job.id, key=key, clause_ids=None, **details)

    def end_job(self, status: JobStatus, error: str | None = None) -> None:
        """The task is closed last, so that after a crash the ending is still announced."""
        place = place_of_error(self.job)
        sealed = self.matter.sealer.seal(error.encode(errors="replace"), place) if error else None
        end_job(self.service, self.job.id, status, sealed)
        with changing(self.service.engine, self.job.id) as change:
            change.close(self.task)
