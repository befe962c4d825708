"""Running a task: who may, what a failure means, and when to give up on it."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import TypeVar

import structlog

from veridict.errors import VeridictError
from veridict.jobs.panels import Stopped
from veridict.jobs.pool import Pool
from veridict.jobs.worker import summarise
from veridict.service.context import Service
from veridict.service.work import documents
from veridict.service.work.assignments import Assignment, CalledOff
from veridict.service.work.floor import Floor
from veridict.service.work.hearings import Hearings
from veridict.service.work.patience import patiently
from veridict.service.work.precedence import Precedence
from veridict.service.work.steps import STEPS, Step
from veridict.store.firm.jobs import Jobs, JobStatus, Priority
from veridict.store.firm.tasks import Task, TaskKind, Tasks

T = TypeVar("T")

DEATHS_IN_COMPANY = 2
"""A task that was in flight at so many deaths of a worker runs alone from then on."""
MAX_DEATHS = 4
_KEEP_THE_POOL_BUSY = (TaskKind.DOCUMENT, TaskKind.CONCLUDE)

_log = structlog.get_logger(__name__)


class Bench:
    """Safe to share between threads."""

    def __init__(self, service: Service, pool: Pool, worker_id: str) -> None:
        self.floor = Floor()
        self.hearings = Hearings(service, pool.pause)
        self._service = service
        self._pool = pool
        self._precedence = Precedence(pool.size)
        self._worker_id = worker_id
        self._tasks = Tasks(service.engine)

    @contextmanager
    def holding(self, task_id: str, turn: int) -> Iterator[dict[str, Callable[[], bool]]]:
        """The task's steps, each of which says whether to go on. None if it is not ours to run."""
        task = self._patiently(partial(self._tasks.look_over, task_id))
        if task is None or task.turn != turn:
            yield {}
            return
        with self.floor.place(task.id, alone=task.deaths >= DEATHS_IN_COMPANY):
            if (work := self._patiently(partial(self._begin, task))) is None:
                yield {}
                return
            steps = STEPS[task.kind]
            if task.deaths >= MAX_DEATHS:
                steps = dict.fromkeys(steps, _give_up)
            attempt = self._attempt
            claim: AbstractContextManager[None] = nullcontext()
            if task.kind in _KEEP_THE_POOL_BUSY and work.job.priority is Priority.HIGH:
                claim = self._precedence.urgent_task()
            elif task.kind in _KEEP_THE_POOL_BUSY:
                attempt = self._attempt_in_turn
            with claim:
                yield {name: partial(attempt, step, work) for name, step in steps.items()}

    def _begin(self, task: Task) -> Assignment | None:
        job = Jobs(self._service.engine).get(task.job_id)
        matter = self._service.store.matter(job.matter_id) if job else None
        if job and matter and self._tasks.begin(task, self._worker_id):
            return Assignment(self._service, self._pool, self.hearings, matter, job, task)
        return None

    def _attempt_in_turn(self, step: Step, work: Assignment) -> bool:
        with self._precedence.routine_step():
            return self._attempt(step, work)

    def _attempt(self, step: Step, work: Assignment) -> bool:
        def run() -> None:
            work.check_wanted()
            step(work)

        try:
            self._patiently(run)
        except Exception as error:
            self._pool.pause(0)  # A worker that is stopping leaves the task to another.
            self._patiently(partial(self._fail, work, error))
            return False
        return step is not _give_up

    def _fail(self, work: Assignment, error: Exception) -> None:
        """A job that has already ended stays as it is."""
        if self._service.store.matter(work.matter.id) is None:
            return
        if not isinstance(error, CalledOff | Stopped):
            _log.error("task_failed", task_id=work.task.id, error=summarise(error))
        internal = f"The job met an internal error ({summarise(error)})."
        work.end_job(JobStatus.FAILED, str(error) if isinstance(error, VeridictError) else internal)

    def _patiently(self, action: Callable[[], T]) -> T:
        return patiently(action, self._pool.pause)


def _give_up(work: Assignment) -> None:
    _log.error("task_given_up", task_id=work.task.id, deaths=work.task.deaths)
    if work.task.document_id:
        documents.set_aside(work)
    else:
        work.end_job(JobStatus.FAILED, f"The worker stopped {work.task.deaths} times on this job.")
