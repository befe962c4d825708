"""A worker: it does tasks, keeps the queues fed and does the chores, until it is told to stop."""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from uuid import uuid4

import sqlalchemy as sa
import structlog

from veridict.jobs.engine import engine_in_file
from veridict.jobs.inputs import worker_count
from veridict.jobs.pool import StandingPool
from veridict.jobs.queues import serving_queues
from veridict.jobs.rehearsal import rehearse
from veridict.jobs.worker import summarise
from veridict.service.context import Service
from veridict.service.retention import sweep
from veridict.service.webhooks.delivering import deliver_due
from veridict.service.work.bench import Bench
from veridict.service.work.dispatching import Dispatcher
from veridict.service.work.heartbeat import Heartbeat
from veridict.service.work.scratch import scratch_folder
from veridict.service.work.setup import setup_of
from veridict.store.database import postgres_engine
from veridict.store.firm.tasks import Tasks
from veridict.store.firm.workers import Workers

_TICK_SECONDS = 0.1
_AFTER_A_FAULT_SECONDS = 1.0
_LAST_WORDS_SECONDS = 5.0
_KEEP_WORKFLOWS_SECONDS = 600.0

_log = structlog.get_logger(__name__)


def run_worker(service: Service, stop: threading.Event) -> None:
    """One to a process. What it has not finished when it stops is taken up by another."""
    setup_of(service)  # A mistake in the settings is raised before any job is taken.
    worker_id, processes = uuid4().hex, worker_count(service.settings.workers)
    with ExitStack() as stack:
        scratch = stack.enter_context(scratch_folder(worker_id))
        pool = stack.enter_context(StandingPool(processes, scratch))
        pool.warm_up(rehearse)
        bench = Bench(service, pool, worker_id)
        heartbeat = Heartbeat(service, worker_id, processes)
        heartbeat.beat()
        # Stopping runs backwards from the engine: take no more, end what is running, and leave.
        stack.callback(_leave, service, bench, worker_id)
        stack.enter_context(_every("heartbeat", heartbeat.seconds, heartbeat.beat))
        stack.callback(bench.hearings.close)
        stack.callback(pool.close)
        grace = partial(_grace, service, bench)
        queues = stack.enter_context(
            serving_queues(_engine_for_workflows(service), worker_id, bench.holding, grace)
        )
        for name, seconds, chore in (
            ("dispatch", _TICK_SECONDS, Dispatcher(service, queues, heartbeat).tick),
            ("hearings", 0.5, bench.hearings.close_ended),
            ("webhooks", 1.0, partial(deliver_due, service)),
            ("retention", 60.0, partial(sweep, service)),
            ("pruning", 60.0, partial(queues.prune, _KEEP_WORKFLOWS_SECONDS)),
        ):
            stack.enter_context(_every(name, seconds, chore))
        _log.info("worker_ready", worker_id=worker_id, processes=processes)
        while not stop.wait(_AFTER_A_FAULT_SECONDS):  # On Windows, Ctrl-C breaks no endless wait.
            pass


def _engine_for_workflows(service: Service) -> sa.Engine:
    if service.engine.dialect.name == "sqlite":
        return engine_in_file(service.settings.data / "jobs.db")
    return postgres_engine(service.engine.url.render_as_string(hide_password=False))


def _grace(service: Service, bench: Bench) -> int:
    return 0 if bench.floor.is_empty else service.settings.worker_grace


def _leave(service: Service, bench: Bench, worker_id: str) -> None:
    """While a task still runs here, the others must wait for this process to be gone."""
    if bench.floor.wait_until_empty(_LAST_WORDS_SECONDS):
        with suppress(sa.exc.SQLAlchemyError):
            Tasks(service.engine).hand_back(worker_id)
            Workers(service.engine).remove(worker_id)


@contextmanager
def _every(name: str, seconds: float, chore: Callable[[], object]) -> Iterator[None]:
    """In a thread of its own, so that a slow chore holds up no other. No fault ends it."""
    done = threading.Event()

    def repeat() -> None:
        wait = 0.0
        while not done.wait(wait):
            wait = seconds
            try:
                chore()
            except Exception as error:
                _log.warning("chore_failed", chore=name, error=summarise(error))
                wait = max(seconds, _AFTER_A_FAULT_SECONDS)

    thread = threading.Thread(target=repeat, name=f"veridict-{name}", daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join(_LAST_WORDS_SECONDS)
