"""Turning a queued job into its first task."""

from contextlib import suppress
from datetime import timedelta

import sqlalchemy as sa

from veridict.service.context import Service
from veridict.store.firm.job_changes import changing
from veridict.store.firm.jobs import Jobs, JobStatus, Kind
from veridict.store.firm.moments import now
from veridict.store.firm.tasks import Task, TaskKind

_AT_ONCE = 20
_REFRESH_DELAY = timedelta(seconds=0.3)
"""So that a burst of decisions makes one refresh."""
_FIRST_TASK = {
    Kind.ANALYSIS: TaskKind.TAKE_IN,
    Kind.REFRESH: TaskKind.CONCLUDE,
    Kind.DRAFT: TaskKind.DRAFT,
}


def start_jobs(service: Service, refresh_delay: timedelta = _REFRESH_DELAY) -> None:
    """A matter has one analysis or refresh running at a time. The others wait, and lose nothing."""
    for job in Jobs(service.engine).startable(now() - refresh_delay, _AT_ONCE):
        with suppress(sa.exc.IntegrityError), changing(service.engine, job.id) as change:
            if change.status is JobStatus.QUEUED:
                change.start(job.kind)
                change.add([Task(job.id, _FIRST_TASK[job.kind])])
