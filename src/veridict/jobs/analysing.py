"""The built-in stage: take the room in, and read and analyse whatever is new in it."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from veridict.documents.limits import MEGABYTE, Limits
from veridict.documents.room import walk
from veridict.jobs import fingerprints, tasks
from veridict.jobs.intake import take_in
from veridict.jobs.pool import Pool
from veridict.jobs.progress import Listener, Phase, Progress
from veridict.jobs.publishing import workspace_paths_within
from veridict.jobs.steps import Steps
from veridict.jobs.workspace import Workspace
from veridict.results.assemble import RoomFile
from veridict.store.records import Recipe, Work

DEFAULT_LIMITS = Limits()


@dataclass(frozen=True, slots=True)
class AnalysedRoom:
    files: list[RoomFile]
    work: list[Work]
    worked_on: int
    recipe: Recipe
    pool: Pool
    """Still open, so that later work finds its workers started."""


@contextmanager
def analysed_room(
    roots: Sequence[Path],
    workspace: Workspace,
    workers: int,
    listener: Listener,
    limits: Limits = DEFAULT_LIMITS,
) -> Iterator[AnalysedRoom]:
    recipe = fingerprints.current_recipe()
    ours = [*workspace.publisher.own_paths(), *workspace_paths_within(roots)]
    files, work = take_in(
        walk(roots, limits, ours),
        workspace.matter,
        recipe,
        lambda count: listener(Progress(Phase.LISTING, count)),
    )
    left = [item for item in work if not item.finished]
    with Pool(max(1, min(workers, len(work)))) as pool:
        if left:
            _work_through(left, Steps(workspace.matter, pool, limits), workspace, listener)
        yield AnalysedRoom(files, work, len(left), recipe, pool)


def _work_through(left: list[Work], steps: Steps, workspace: Workspace, listener: Listener) -> None:
    lock, efforts, total = threading.Lock(), [], sum(map(effort_of, left))

    def on_done(item: Work) -> None:
        with lock:
            efforts.append(effort_of(item))
            listener(Progress(Phase.REVIEWING, len(efforts), len(left), sum(efforts) / total))

    listener(Progress(Phase.REVIEWING, 0, len(left)))
    # Largest first, so that the run does not end with one core on a long file and the rest idle.
    left = sorted(left, key=lambda item: -item.size)
    # DBOS takes a second to load, in which the workers can load their own code.
    steps.pool.warm_up(tasks.load_review_code)
    from veridict.jobs.workflows import run_workflows

    run_workflows(steps, left, workspace.jobs_database, on_done)


def effort_of(item: Work) -> int:
    """A guess from size alone, at which even a tiny file takes some time."""
    return item.size + MEGABYTE // 20
