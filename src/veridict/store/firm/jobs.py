"""Work that was asked for. A row here is the promise that a worker will do it."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from enum import StrEnum
from typing import Any
from uuid import uuid4

import sqlalchemy as sa

from veridict.store.firm.moments import Moment, now
from veridict.store.inserts import Inserts, inserting
from veridict.store.tables import matter_column, metadata

jobs = sa.Table(
    "jobs",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    matter_column(),
    sa.Column("kind", sa.String(32), nullable=False),
    sa.Column("status", sa.String(32), nullable=False),
    sa.Column("priority", sa.String(32), nullable=False),
    sa.Column("user_id", sa.String(32), nullable=False),
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("finished_at", Moment),
    sa.Column("started_at", Moment),
    sa.Column("reviewed_at", Moment),
    sa.Column("phase", sa.String(32)),
    sa.Column("documents_total", sa.Integer, nullable=False),
    sa.Column("documents_done", sa.Integer, nullable=False),
    sa.Column("effort_total", sa.BigInteger, nullable=False),
    sa.Column("effort_done", sa.BigInteger, nullable=False),
    sa.Column("clauses_decomposed", sa.Integer, nullable=False),
    sa.Column("clauses_analyzed", sa.Integer, nullable=False),
    sa.Column("sealed_error", sa.LargeBinary),
    # The matter's id, while this job is the one that may change its review.
    sa.Column("holds", sa.String(32)),
    sa.Index("ix_jobs_holds", "holds", unique=True),
    sa.Index("ix_jobs_matter", "matter_id", "created_at"),
    sa.Index("ix_jobs_status", "status", "finished_at"),
)


class Kind(StrEnum):
    ANALYSIS = "analysis"
    """Takes the matter's uploads in, reviews what is new, and concludes."""
    REFRESH = "refresh"
    """Concludes again, after a decision, a new deal profile or a new column."""
    DRAFT = "draft"


class JobStatus(StrEnum):
    QUEUED = "queued"
    IN_PROGRESS = "in_progress"
    COMPLETE = "complete"
    FAILED = "failed"
    CANCELLED = "cancelled"

    @property
    def ended(self) -> bool:
        return self not in OPEN


OPEN = (JobStatus.QUEUED, JobStatus.IN_PROGRESS)


class Priority(StrEnum):
    NORMAL = "normal"
    HIGH = "high"


@dataclass(frozen=True, slots=True)
class Job:
    id: str
    matter_id: str
    kind: Kind
    status: JobStatus
    priority: Priority
    user_id: str
    created_at: datetime
    finished_at: datetime | None = None
    started_at: datetime | None = None
    reviewed_at: datetime | None = None
    """When its last document was done."""
    phase: str | None = None
    documents_total: int = 0
    """Of those that it has to work on: an earlier job may have finished the rest of the room."""
    documents_done: int = 0
    effort_total: int = 0
    effort_done: int = 0
    clauses_decomposed: int = 0
    clauses_analyzed: int = 0
    sealed_error: bytes | None = None


# Every upload asks this, and to build a query costs more than to run it.
_QUEUED = sa.select(sa.func.count()).where(
    jobs.c.status == JobStatus.QUEUED, jobs.c.kind == sa.bindparam("kind")
)
_URGENT, _EARLIER = jobs.c.priority == Priority.HIGH, jobs.c.created_at < sa.bindparam("created_at")
_AHEAD = {
    Priority.HIGH: _QUEUED.where(_URGENT & _EARLIER),
    Priority.NORMAL: _QUEUED.where(_URGENT | _EARLIER),
}
_ROUTINE = (jobs.c.kind == Kind.ANALYSIS) & ~_URGENT


class Jobs:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def add(
        self,
        matter_id: str,
        kind: Kind,
        user_id: str,
        priority: Priority = Priority.NORMAL,
        job_id: str | None = None,
    ) -> Job:
        """Whatever the job needs must be stored first, under an id that the caller then gives."""
        with inserting(self._engine) as inserts:
            return new_job(inserts, matter_id, kind, user_id, priority, job_id or uuid4().hex)

    def get(self, job_id: str) -> Job | None:
        return next(iter(self._found(jobs.select().where(jobs.c.id == job_id))), None)

    def delete(self, job_id: str) -> bool:
        """False while it is open, or holds its matter."""
        idle = jobs.c.status.not_in(OPEN), jobs.c.holds.is_(None)
        with self._engine.begin() as connection:
            return bool(
                connection.execute(jobs.delete().where(jobs.c.id == job_id, *idle)).rowcount
            )

    def of_matter(
        self, matter_id: str, kind: Kind | None = None, offset: int = 0, limit: int | None = None
    ) -> list[Job]:
        """Newest first."""
        query = jobs.select().where(*_of(matter_id, kind))
        query = query.order_by(jobs.c.created_at.desc(), jobs.c.id)
        return self._found(query.offset(offset).limit(limit))

    def count(self, matter_id: str, kind: Kind | None = None) -> int:
        with self._engine.connect() as connection:
            return connection.scalar(sa.select(sa.func.count()).where(*_of(matter_id, kind))) or 0

    def open_in(self, matter_id: str, kind: Kind | None = None) -> list[Job]:
        return self._found(jobs.select().where(*_of(matter_id, kind), jobs.c.status.in_(OPEN)))

    def is_busy(self, matter_id: str) -> bool:
        """Whether a job that will conclude its review is queued or running."""
        return any(job.kind is not Kind.DRAFT for job in self.open_in(matter_id))

    def ahead_of(self, job: Job) -> int:
        """How many queued jobs of its kind will start before it."""
        wanted = {"kind": job.kind, "created_at": job.created_at}
        with self._engine.connect() as connection:
            return connection.scalar(_AHEAD[job.priority], wanted) or 0

    def latest_complete(self, kind: Kind, limit: int) -> list[Job]:
        query = jobs.select().where(jobs.c.status == JobStatus.COMPLETE, jobs.c.kind == kind)
        return self._found(query.order_by(jobs.c.finished_at.desc()).limit(limit))

    def startable(self, refresh_before: datetime, limit: int, *, routine: bool) -> list[Job]:
        """Of the queued jobs whose matter is free, most urgent first: the analyses of normal
        priority if `routine`, and otherwise all the rest.
        """
        holder = jobs.alias()
        query = jobs.select().where(
            jobs.c.status == JobStatus.QUEUED,
            _ROUTINE if routine else ~_ROUTINE,
            (jobs.c.kind != Kind.REFRESH) | (jobs.c.created_at <= refresh_before),
            (jobs.c.kind == Kind.DRAFT) | ~sa.exists().where(holder.c.holds == jobs.c.matter_id),
        )
        order = (jobs.c.priority != Priority.HIGH, jobs.c.created_at)
        return self._found(query.order_by(*order).limit(limit))

    def tally(self) -> dict[tuple[Kind, JobStatus], int]:
        groups = (jobs.c.kind, jobs.c.status)
        with self._engine.connect() as connection:
            rows = connection.execute(sa.select(*groups, sa.func.count()).group_by(*groups))
            return {(Kind(kind), JobStatus(status)): count for kind, status, count in rows}

    def oldest_queued(self) -> datetime | None:
        query = sa.select(sa.func.min(jobs.c.created_at)).where(jobs.c.status == JobStatus.QUEUED)
        with self._engine.connect() as connection:
            oldest: datetime | None = connection.scalar(query)
        return oldest

    def _found(self, query: sa.Executable) -> list[Job]:
        with self._engine.connect() as connection:
            return [_job(row) for row in connection.execute(query)]


def new_job(
    inserts: Inserts, matter_id: str, kind: Kind, user_id: str, priority: Priority, job_id: str
) -> Job:
    job = Job(job_id, matter_id, kind, JobStatus.QUEUED, priority, user_id, now())
    inserts.add(jobs, {field.name: getattr(job, field.name) for field in fields(Job)})
    return job


def _of(matter_id: str, kind: Kind | None) -> Sequence[sa.ColumnElement[bool]]:
    return jobs.c.matter_id == matter_id, sa.true() if kind is None else jobs.c.kind == kind


def _job(row: Any) -> Job:
    values = {field.name: getattr(row, field.name) for field in fields(Job)}
    values.update(
        kind=Kind(row.kind), status=JobStatus(row.status), priority=Priority(row.priority)
    )
    return Job(**values)
