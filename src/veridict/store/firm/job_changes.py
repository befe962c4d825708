"""Moving a job on. Its row is locked first, so its tasks and its counts change as one."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass

import sqlalchemy as sa

from veridict.store.firm.jobs import JobStatus, Kind, jobs
from veridict.store.firm.moments import now
from veridict.store.firm.tasks import Task, tasks


@dataclass
class JobChange:
    connection: sa.Connection
    job_id: str
    status: JobStatus | None
    """None if the job has gone with its matter."""

    def start(self, kind: Kind) -> None:
        """Raises `IntegrityError` if another job holds the matter."""
        holds = None if kind is Kind.DRAFT else jobs.c.matter_id
        self._set(status=JobStatus.IN_PROGRESS, started_at=now(), holds=holds)

    def add(self, new: Iterable[Task]) -> None:
        if rows := [{**asdict(task), "id": task.id} for task in new]:
            self.connection.execute(tasks.insert(), rows)

    def close(self, task: Task) -> bool:
        """Whether the job goes on from here: it is running, and the task was not closed before."""
        closed = self.connection.execute(tasks.delete().where(tasks.c.id == task.id)).rowcount
        if self.status is not JobStatus.IN_PROGRESS:
            self._release()
        return bool(closed) and self.status is JobStatus.IN_PROGRESS

    def has_tasks(self) -> bool:
        return bool(self.connection.scalar(sa.select(self._any_task())))

    def enter(self, phase: str) -> bool:
        """False if it was there already."""
        running = jobs.c.status == JobStatus.IN_PROGRESS
        update = self._update().where(running, jobs.c.phase.is_distinct_from(phase))
        return bool(self.connection.execute(update.values(phase=phase)).rowcount)

    def count(self, **amounts: int) -> None:
        self._set(**{name: jobs.c[name] + amount for name, amount in amounts.items()})

    def mark_reviewed(self) -> None:
        self._set(reviewed_at=now())

    def end(self, status: JobStatus, sealed_error: bytes | None = None) -> None:
        """A task that has begun keeps the matter held until it is closed."""
        self._set(status=status, finished_at=now(), sealed_error=sealed_error)
        self.status = status
        idle = (tasks.c.job_id == self.job_id) & tasks.c.worker_id.is_(None)
        self.connection.execute(tasks.delete().where(idle))
        self._release()

    def _release(self) -> None:
        self.connection.execute(self._update().where(~self._any_task()).values(holds=None))

    def _any_task(self) -> sa.Exists:
        return sa.exists().where(tasks.c.job_id == self.job_id)

    def _update(self) -> sa.Update:
        return jobs.update().where(jobs.c.id == self.job_id)

    def _set(self, **values: object) -> None:
        self.connection.execute(self._update().values(values))


@contextmanager
def changing(engine: sa.Engine, job_id: str) -> Iterator[JobChange]:
    # An update, because SQLite has no SELECT FOR UPDATE.
    lock = jobs.update().where(jobs.c.id == job_id).values(status=jobs.c.status)
    with engine.begin() as connection:
        status = connection.scalar(lock.returning(jobs.c.status))
        yield JobChange(connection, job_id, None if status is None else JobStatus(status))
