"""Turning a queued job into its first task."""

from contextlib import suppress
from datetime import timedelta

import sqlalchemy as sa

from veridict.service.context import Service
from veridict.store.firm.job_changes import changing
from veridict.store.firm.jobs import Jobs, JobStatus, Kind, Priority
from veridict.store.firm.moments import now
from veridict.store.firm.tasks import Task, TaskKind, Tasks

_AT_ONCE = 20
_REFRESH_DELAY = timedelta(seconds=0.3)
"""So that a burst of decisions makes one refresh."""
_FIRST_TASK = {
    Kind.ANALYSIS: TaskKind.TAKE_IN,
    Kind.REFRESH: TaskKind.CONCLUDE,
    Kind.DRAFT: TaskKind.DRAFT,
}


def start_jobs(
    service: Service, refresh_delay: timedelta = _REFRESH_DELAY, places: int = _AT_ONCE
) -> None:
    """A matter has one analysis or refresh running at a time. The others wait, and lose nothing.

    Analyses of normal priority start only as fast as the workers reach their documents, `places`
    at a time. To take in a whole burst at once would slow the uploads, and finish none sooner.
    """
    jobs, before = Jobs(service.engine), now() - refresh_delay
    startable = jobs.startable(before, _AT_ONCE, routine=False)
    if (free := places - Tasks(service.engine).newcomers()) > 0:
        startable += jobs.startable(before, free, routine=True)
    for job in sorted(startable, key=lambda job: (job.priority != Priority.HIGH, job.created_at)):
        with suppress(sa.exc.IntegrityError), changing(service.engine, job.id) as change:
            if change.status is JobStatus.QUEUED:
                change.start(job.kind)
                change.add([Task(job.id, _FIRST_TASK[job.kind])])
