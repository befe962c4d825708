"""Keeping the queues fed from the table of tasks. Every worker does it, and any one would do."""

import time
from collections import deque

import structlog

from veridict.jobs.queues import Queues, Turn
from veridict.service.context import Service
from veridict.service.work.heartbeat import Heartbeat
from veridict.service.work.setup import setup_of
from veridict.service.work.starting import start_jobs
from veridict.store.firm.jobs import Priority
from veridict.store.firm.tasks import Glance, Task, TaskKind, Tasks
from veridict.store.firm.workers import Workers

_MATTERS, _DOCUMENTS, _HEARINGS, _DRAFTS = "matters", "documents", "hearings", "drafts"
_QUEUES = {
    TaskKind.CONCLUDE: _MATTERS,
    TaskKind.TAKE_IN: _MATTERS,
    TaskKind.DOCUMENT: _DOCUMENTS,
    TaskKind.HEARING: _HEARINGS,
    TaskKind.DRAFT: _DRAFTS,
}
"""Apart, so that no kind of task waits for a place that another kind holds."""
_URGENT = "urgent"
"""Stands for the first two in jobs of high priority, which wait for no routine job's place."""
_MEND_SECONDS = 3.0

_log = structlog.get_logger(__name__)


class Dispatcher:
    def __init__(self, service: Service, queues: Queues, heartbeat: Heartbeat) -> None:
        self._service = service
        self._queues = queues
        self._heartbeat = heartbeat
        self._tasks = Tasks(service.engine)
        self._known: set[str] = set()
        self._mend_at = 0.0
        self._glances: deque[Glance] = deque(maxlen=3)

    def tick(self) -> None:
        living = {pulse.id: pulse.processes for pulse in self._heartbeat.living}
        places = self._places(max(living.values(), default=1))
        self._queues.set_places(places)
        # A room has only enough queued to keep everyone busy, so a newcomer never waits long.
        hearings = places[_HEARINGS] if setup_of(self._service).settings.models else 0
        window = max(1, len(living)) * (places[_DOCUMENTS] + 1 + hearings)
        if living.keys() != self._known or time.monotonic() >= self._mend_at:
            self._mend()
            self._feed(window)
            self._known, self._mend_at = set(living), time.monotonic() + _MEND_SECONDS
        if (glance := self._tasks.glance()).queued_jobs:
            start_jobs(self._service, places=max(1, len(living)) * places[_DOCUMENTS])
            glance = self._tasks.glance()
        # Twice for each change, as a workflow gives up its place a moment after its task closes.
        self._glances.append(glance)
        if len(set(self._glances)) > 1:
            self._feed(window)

    def _feed(self, window: int) -> None:
        for task, priority in self._tasks.due(window):
            self._queue(task, priority)
        self._queues.look_now({_queue_for(*each) for each in self._tasks.kinds_waiting()})

    def _places(self, processes: int) -> dict[str, int]:
        # One more than there are processes, so that each has its next task while a result is saved.
        return {
            _MATTERS: processes + 1,
            _DOCUMENTS: processes + 1,
            _URGENT: processes + 1,
            _HEARINGS: setup_of(self._service).settings.concurrency,
            _DRAFTS: processes,
        }

    def _queue(self, task: Task, priority: Priority) -> None:
        if queued := self._tasks.next_turn(task):
            # Among equals, what ends a job goes before what starts one.
            rank = (1 if priority is Priority.HIGH else 3) + (task.kind is TaskKind.TAKE_IN)
            self._queues.put(_queue_for(task.kind, priority), _turn(queued), rank)

    def _mend(self) -> None:
        """Recovers the workflows of the dead, and queues again any task that has no workflow."""
        # In this order, because a worker enrols before it takes its first workflow.
        executors = self._queues.executors()
        dead = executors - {pulse.id for pulse in Workers(self._service.engine).pulses()}
        if dead and (count := self._queues.recover(dead)):
            _log.info("workflows_recovered", count=count)
        waiting = {_turn(task): (task, priority) for task, priority in self._tasks.unattended()}
        for turn in self._queues.lost(waiting) if waiting else ():
            self._queue(*waiting[turn])


def _queue_for(kind: TaskKind, priority: Priority) -> str:
    queue = _QUEUES[kind]
    return _URGENT if priority is Priority.HIGH and queue in (_MATTERS, _DOCUMENTS) else queue


def _turn(task: Task) -> Turn:
    return Turn(task.id, task.turn)
