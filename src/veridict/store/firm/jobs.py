"""Work that was asked for. A row here is the promise that a worker will do it."""

from dataclasses import asdict, dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any
from uuid import uuid4

import sqlalchemy as sa

from veridict.store.firm.moments import Moment, now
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
        job = Job(
            job_id or uuid4().hex, matter_id, kind, JobStatus.QUEUED, priority, user_id, now()
        )
        with self._engine.begin() as connection:
            connection.execute(jobs.insert(), asdict(job))
        return job

    def get(self, job_id: str) -> Job | None:
        with self._engine.connect() as connection:
            row = connection.execute(jobs.select().where(jobs.c.id == job_id)).first()
        return None if row is None else _job(row)


def _job(row: Any) -> Job:
    kind, status, priority = Kind(row.kind), JobStatus(row.status), Priority(row.priority)
    return Job(
        row.id, row.matter_id, kind, status, priority, row.user_id, row.created_at, row.finished_at
    )
