"""The queues through which a server's workers share tasks. Each turn of a task is one workflow.

The engine's tables hold a task's id, the names of its steps, and whether each went on.
"""

import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial

import sqlalchemy as sa
import structlog
from dbos import DBOS, SetEnqueueOptions, SetWorkflowID

from veridict.jobs.engine import UNFINISHED, launched
from veridict.jobs.pool import PoolClosed
from veridict.jobs.worker import summarise

Holding = Callable[[str, int], AbstractContextManager[Mapping[str, Callable[[], bool]]]]
"""From a task's id and turn to its steps, each of which says whether to go on to the next."""

_FINISHED = ["SUCCESS", "ERROR", "CANCELLED", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"]
_PRUNED_AT_ONCE = 500

_log = structlog.get_logger(__name__)
_holdings: dict[str, Holding] = {}
"""By executor id: a workflow has only its arguments to go on."""


@DBOS.workflow(name="task")
def _task(task_id: str, turn: int) -> None:
    def run() -> bool:
        with _holdings[DBOS.executor_id](task_id, turn) as steps:
            return all(
                DBOS.run_step({"name": name}, partial(_scrubbed, step))
                for name, step in steps.items()
            )

    _scrubbed(run)


def _scrubbed(action: Callable[[], bool]) -> bool:
    """The engine would store an exception, whose message might quote a document."""
    try:
        return action()
    except PoolClosed:
        return False
    except Exception as error:
        if _holdings:  # Once the engine has stopped, it refuses to record a step.
            _log.error("task_interrupted", error=summarise(error))
        return False


@dataclass(frozen=True, slots=True)
class Turn:
    task_id: str
    number: int

    @property
    def workflow_id(self) -> str:
        return f"{self.task_id}-{self.number}"


class Queues:
    def __init__(self) -> None:
        self._places: dict[str, int] = {}

    def set_places(self, places: Mapping[str, int]) -> None:
        """How many tasks of each queue a worker runs at once. It is the same for all workers."""
        if places != self._places:
            for name, count in places.items():
                DBOS.register_queue(name, worker_concurrency=count, on_conflict="always_update")
            self._places = dict(places)

    def put(self, queue: str, turn: Turn, priority: int) -> None:
        """The lowest `priority` goes first, then the oldest."""
        with SetWorkflowID(turn.workflow_id), SetEnqueueOptions(priority=priority):
            DBOS.enqueue_workflow(queue, _task, turn.task_id, turn.number)

    def look_now(self, queues: Collection[str]) -> None:
        """Left alone, a worker looks at its queues once a second."""
        for name in queues:
            DBOS.wake_queue(name)

    def lost(self, turns: Collection[Turn]) -> set[Turn]:
        """Those that no workflow will see to: the engine never had them, or they ended."""
        under_way = {workflow_id for workflow_id, _ in self._with_status(*UNFINISHED)}
        return {turn for turn in turns if turn.workflow_id not in under_way}

    def executors(self) -> set[str]:
        return {executor for _, executor in self._with_status("PENDING") if executor}

    def recover(self, executors: Collection[str]) -> int:
        """Each of their workflows goes back to its queue once, however many workers ask."""
        return len(DBOS.recover_workflows(list(executors)))

    def prune(self, older_than: float) -> None:
        before = datetime.fromtimestamp(time.time() - older_than, UTC).isoformat()
        while spent := DBOS.list_workflows(
            status=_FINISHED,
            end_time=before,
            limit=_PRUNED_AT_ONCE,
            load_input=False,
            load_output=False,
        ):
            DBOS.delete_workflows([workflow.workflow_id for workflow in spent])

    def _with_status(self, *statuses: str) -> list[tuple[str, str | None]]:
        found = DBOS.list_workflows(status=list(statuses), load_input=False, load_output=False)
        return [(workflow.workflow_id, workflow.executor_id) for workflow in found]


@contextmanager
def serving_queues(
    engine: sa.Engine, executor_id: str, holding: Holding, grace: Callable[[], int]
) -> Iterator[Queues]:
    _holdings[executor_id] = holding
    try:
        with launched(engine, executor_id, grace):
            yield Queues()
    finally:
        del _holdings[executor_id]
