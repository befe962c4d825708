"""Doing a server's jobs in a test: here and now, or in real `veridict worker` processes."""

from datetime import timedelta

from veridict.jobs.process import TaskRaised
from veridict.service.work.bench import Bench
from veridict.service.work.starting import start_jobs
from veridict.store.firm.tasks import Tasks


class PoolOfNone:
    """Runs each task in the caller's thread, where the models are already loaded."""

    size = 1

    def run(self, task):
        try:
            return task(lambda heartbeat: None)
        except Exception as error:
            raise TaskRaised(f"met an internal error ({type(error).__name__})") from error

    def pause(self, seconds):
        assert not seconds, "storage did not answer"


def run_task(bench, task):
    with bench.holding(task.id, task.turn) as steps:
        all(step() for step in steps.values())


def next_task(service):
    start_jobs(service, refresh_delay=timedelta(0))
    tasks = Tasks(service.engine)
    due = tasks.due(window=1) or tasks.due(window=10**6)
    return tasks.next_turn(due[0][0]) if due else None


def finish(served, pool=None, until=lambda: False):
    """Does every queued job by the workers' own steps. Takes a `Served` or a `Service`."""
    service = getattr(served, "service", served)
    bench = Bench(service, pool or PoolOfNone(), "test")
    try:
        while not until() and (task := next_task(service)):
            run_task(bench, task)
    finally:
        bench.hearings.close()
