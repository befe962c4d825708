"""A command's durable workflows: one a document, and one a draft.

The engine's tables hold ids and nothing else: steps take an id, save what they make through the
matter's seal, and return nothing.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar
from uuid import uuid4

from dbos import DBOS, SetWorkflowID, WorkflowHandle

from veridict.jobs.engine import UNFINISHED, engine_in_file, launched
from veridict.jobs.fingerprints import release
from veridict.jobs.steps import Steps
from veridict.store.records import Work

S = TypeVar("S")

# The pool contains a parser's crash, so this counts only deaths of the whole run. It sets aside a
# file that takes the machine down, yet forgives a user who kills the run several times.
MAX_RECOVERIES = 10

_HEARTBEAT_SECONDS = 5.0
_GRACE_SECONDS = 5


class StepFailed(Exception):
    """Recorded in place of a step's real exception, whose message might quote a document."""


@dataclass
class _Session:
    steps: Steps
    job_ids: frozenset[str]
    recovered: set[str] = field(default_factory=set)
    """The jobs that run on the engine's threads rather than ours."""
    errors: list[Exception] = field(default_factory=list)

    def attempt(self, step: Callable[[Steps, str], None], document_id: str) -> None:
        if DBOS.workflow_id not in self.job_ids:
            return  # Left in the queue by a dead run, for a file that has since gone or changed.
        try:
            step(self.steps, document_id)
        except Exception as error:
            self.errors.append(error)
            raise StepFailed(document_id) from None

    def grace(self) -> int:
        """Our own threads have ended by the time that the engine stops."""
        return _GRACE_SECONDS if self.recovered else 0

    def raise_any_error(self) -> None:
        """A bad file only gets an outcome. An error here, such as a full disk, is fatal."""
        if self.errors:
            raise self.errors[0]


_sessions: dict[str, _Session] = {}
"""By matter id: a recovered workflow has only its arguments to go on."""


@dataclass
class _Drafting:
    run_phase: Callable[[str], None]
    errors: list[Exception] = field(default_factory=list)


_drafts: dict[str, _Drafting] = {}
"""By plan id."""


@DBOS.step(name="phase")
def _phase(plan_id: str, phase: str) -> None:
    try:
        _drafts[plan_id].run_phase(phase)
    except Exception as error:
        _drafts[plan_id].errors.append(error)
        raise StepFailed(phase) from None


@DBOS.workflow(name="draft")
def _draft(plan_id: str, phases: list[str]) -> None:
    for phase in phases:
        _phase(plan_id, phase)


def run_phases(
    plan_id: str, phases: Iterable[str], run_phase: Callable[[str], None], database: Path
) -> None:
    """`run_phase` must pass over a phase that it has saved, which is how a stopped run resumes."""
    drafting = _Drafting(run_phase)
    with _known_as(plan_id, drafting, _drafts), launched(engine_in_file(database), uuid4().hex):
        _recover(frozenset())
        with suppress(StepFailed), SetWorkflowID(plan_id):
            _draft(plan_id, list(map(str, phases)))
    if drafting.errors:
        raise drafting.errors[0]


@DBOS.step(name="read")
def _read(matter_id: str, document_id: str) -> None:
    _sessions[matter_id].attempt(Steps.read, document_id)


@DBOS.step(name="analyse")
def _analyse(matter_id: str, document_id: str) -> None:
    _sessions[matter_id].attempt(Steps.analyse, document_id)


@DBOS.workflow(name="review_document", max_recovery_attempts=MAX_RECOVERIES)
def _review_document(matter_id: str, document_id: str) -> None:
    _read(matter_id, document_id)
    _analyse(matter_id, document_id)


def run_workflows(
    steps: Steps, work: Sequence[Work], database: Path, on_done: Callable[[Work], None]
) -> None:
    """Finish all the work, in the order given. The caller must hold the workspace's lock."""
    runs = steps.matter.runs
    session = _Session(steps, frozenset(item.job_id for item in work))
    run_id = runs.start(release(), len(work))
    with (
        _known_as(steps.matter.id, session, _sessions),
        launched(engine_in_file(database), run_id, session.grace),
    ):
        # One thread more than workers, so that a worker has its next task while a result is saved.
        threads = ThreadPoolExecutor(steps.pool.size + 1, "veridict-workflow")
        try:
            session.recovered = _recover(session.job_ids)

            def finish(item: Work) -> None:
                run = _await_recovered if item.job_id in session.recovered else _start
                run(session, item)
                on_done(item)

            running = {threads.submit(finish, item) for item in work}
            while running:
                done, running = wait(running, _HEARTBEAT_SECONDS, "FIRST_EXCEPTION")
                for future in done:
                    future.result()
                runs.beat(run_id)
        except BaseException:
            threads.shutdown(wait=False, cancel_futures=True)
            steps.pool.close()  # Ends any step in progress.
            raise
        finally:
            threads.shutdown()
    runs.finish(run_id)


def _recover(wanted: frozenset[str]) -> set[str]:
    """Resume the wanted workflows that earlier runs left half done, and delete all the others.

    Reusing a workflow's id gives its first result, even an error from a disk that was full.
    """
    earlier = DBOS.list_workflows(load_input=False, load_output=False)
    executors = {
        workflow.workflow_id: workflow.executor_id
        for workflow in earlier
        if workflow.workflow_id in wanted and workflow.status in UNFINISHED
    }
    if spent := {workflow.workflow_id for workflow in earlier} - executors.keys():
        DBOS.delete_workflows(list(spent))
    # Under the workspace's lock, every other executor is dead.
    DBOS.recover_workflows(list(set(filter(None, executors.values())) - {DBOS.executor_id}))
    return set(executors)


def _start(session: _Session, work: Work) -> None:
    with suppress(StepFailed), SetWorkflowID(work.job_id):
        _review_document(session.steps.matter.id, work.document_id)
    session.raise_any_error()


def _await_recovered(session: _Session, work: Work) -> None:
    """Unlike a handle's `get_result`, this ends as soon as the run is stopped."""
    handle: WorkflowHandle[None] = DBOS.retrieve_workflow(work.job_id)
    while (status := handle.get_status().status) in UNFINISHED and not session.errors:
        session.steps.pool.pause(0.1)
    session.raise_any_error()
    if status == "MAX_RECOVERY_ATTEMPTS_EXCEEDED":
        reason = f"The run was killed over {MAX_RECOVERIES} times while it worked on this file."
        session.steps.give_up(work.document_id, reason)


@contextmanager
def _known_as(key: str, session: S, sessions: dict[str, S]) -> Iterator[None]:
    sessions[key] = session
    try:
        yield
    finally:
        del sessions[key]
