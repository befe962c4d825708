"""The parts of jobs that are still to do. One worker does a task; its row then goes."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from veridict.store.firm.jobs import JobStatus, Priority, jobs
from veridict.store.firm.workers import workers
from veridict.store.tables import metadata

tasks = sa.Table(
    "tasks",
    metadata,
    sa.Column("id", sa.String(64), primary_key=True),
    sa.Column(
        "job_id", sa.String(32), sa.ForeignKey("jobs.id", ondelete="CASCADE"), nullable=False
    ),
    sa.Column("kind", sa.String(32), nullable=False),
    sa.Column("position", sa.Integer, nullable=False),
    sa.Column("document_id", sa.String(64), nullable=False),
    sa.Column("effort", sa.BigInteger, nullable=False),
    sa.Column("turn", sa.Integer, nullable=False),
    sa.Column("deaths", sa.Integer, nullable=False),
    sa.Column("worker_id", sa.String(32)),
    sa.Index("ix_tasks_job", "job_id", "turn", "position"),
)

_UNATTENDED = tasks.c.worker_id.is_(None) | tasks.c.worker_id.not_in(sa.select(workers.c.id))
_GLANCE = sa.select(
    sa.select(sa.func.count()).where(jobs.c.status == JobStatus.QUEUED).scalar_subquery(),
    sa.func.count(),
    sa.func.coalesce(sa.func.sum(tasks.c.turn), 0),
).select_from(tasks)


class TaskKind(StrEnum):
    TAKE_IN = "take_in"
    DOCUMENT = "document"
    HEARING = "hearing"
    CONCLUDE = "conclude"
    DRAFT = "draft"


_NEWCOMERS = (
    sa.select(sa.func.count())
    .select_from(tasks.join(jobs, jobs.c.id == tasks.c.job_id))
    .where(jobs.c.status == JobStatus.IN_PROGRESS, tasks.c.position == 0)
    .where((tasks.c.kind == TaskKind.TAKE_IN) | (tasks.c.kind == TaskKind.DOCUMENT))
)


@dataclass(frozen=True, slots=True)
class Task:
    job_id: str
    kind: TaskKind
    position: int = 0
    """A document's place in its job's order."""
    document_id: str = ""
    effort: int = 0
    turn: int = 0
    """How often it has been queued. Only the latest turn may run."""
    deaths: int = 0
    """How many workers have died while they ran it."""

    @property
    def id(self) -> str:
        return f"{self.job_id}-{self.kind}-{self.position}"


@dataclass(frozen=True, slots=True)
class Glance:
    """Cheap to take, and nearly always different once a task has been added, queued or closed."""

    queued_jobs: int
    tasks: int
    turns: int


class Tasks:
    """Who may run what. Each change is one conditional update, so of two rivals one wins."""

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def glance(self) -> Glance:
        return Glance(*self._rows(_GLANCE)[0])

    def due(self, window: int) -> list[tuple[Task, Priority]]:
        """Those not yet queued. No job has more than `window` documents under way at once."""
        return self._by_urgency(
            jobs.c.status == JobStatus.IN_PROGRESS,
            tasks.c.turn == 0,
            tasks.c.position < jobs.c.documents_done + window,
        )

    def unattended(self) -> list[tuple[Task, Priority]]:
        """Those that were queued, and that no living worker has begun."""
        return self._by_urgency(tasks.c.turn > 0, _UNATTENDED)

    def kinds_waiting(self) -> set[tuple[TaskKind, Priority]]:
        query = sa.select(tasks.c.kind, jobs.c.priority).join(jobs, jobs.c.id == tasks.c.job_id)
        rows = self._rows(query.where(tasks.c.turn > 0, _UNATTENDED).distinct())
        return {(TaskKind(row.kind), Priority(row.priority)) for row in rows}

    def newcomers(self) -> int:
        """How many running analyses have yet to get their first document through the pool."""
        count: int = self._rows(_NEWCOMERS)[0][0]
        return count

    def next_turn(self, task: Task) -> Task | None:
        """None if another worker was first."""
        update = _in_turn(task).where(_UNATTENDED).values(turn=task.turn + 1)
        return replace(task, turn=task.turn + 1) if self._changes(update) else None

    def look_over(self, task_id: str) -> Task | None:
        """The task as it stands, with one more death if the worker that began it is no more."""
        orphaned = (tasks.c.id == task_id) & tasks.c.worker_id.is_not(None) & _UNATTENDED
        self._changes(
            tasks.update().where(orphaned).values(deaths=tasks.c.deaths + 1, worker_id=None)
        )
        return next(map(_task, self._rows(tasks.select().where(tasks.c.id == task_id))), None)

    def begin(self, task: Task, worker_id: str) -> bool:
        free = tasks.c.worker_id.is_(None) | (tasks.c.worker_id == worker_id)
        return self._changes(_in_turn(task).where(free).values(worker_id=worker_id))

    def hand_back(self, worker_id: str) -> None:
        """For a worker that stops in good order, so that its tasks are not blamed."""
        self._changes(tasks.update().where(tasks.c.worker_id == worker_id).values(worker_id=None))

    def _by_urgency(self, *conditions: sa.ColumnElement[bool]) -> list[tuple[Task, Priority]]:
        query = sa.select(tasks, jobs.c.priority).join(jobs, jobs.c.id == tasks.c.job_id)
        order = (jobs.c.priority != Priority.HIGH, tasks.c.position, jobs.c.created_at)
        rows = self._rows(query.where(*conditions).order_by(*order))
        return [(_task(row), Priority(row.priority)) for row in rows]

    def _rows(self, query: sa.Executable) -> list[Any]:
        with self._engine.connect() as connection:
            return list(connection.execute(query))

    def _changes(self, update: sa.Update) -> bool:
        with self._engine.begin() as connection:
            return bool(connection.execute(update).rowcount)


def _in_turn(task: Task) -> sa.Update:
    return tasks.update().where(tasks.c.id == task.id, tasks.c.turn == task.turn)


def _task(row: Any) -> Task:
    kind = TaskKind(row.kind)
    return Task(row.job_id, kind, row.position, row.document_id, row.effort, row.turn, row.deaths)
