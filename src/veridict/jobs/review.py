"""A review from end to end: take the room in, do the work that is left, publish the result."""

import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from veridict.documents.limits import MEGABYTE, Limits
from veridict.documents.room import walk
from veridict.jobs import fingerprints, tasks
from veridict.jobs.inputs import (
    StrPath,
    checked_max_error,
    existing_paths,
    worker_count,
    workspace_folder,
)
from veridict.jobs.intake import take_in
from veridict.jobs.pool import Pool
from veridict.jobs.progress import Listener, Phase, Progress, ignore
from veridict.jobs.publishing import REVIEW_JSON, workspace_paths_within
from veridict.jobs.steps import Steps
from veridict.jobs.workspace import Workspace, open_workspace
from veridict.reports.assemble import RoomFile, assemble, review_json
from veridict.reports.review import Review
from veridict.store.records import Recipe, Work

_DEFAULT_LIMITS = Limits()


@dataclass(frozen=True, slots=True)
class Run:
    review: Review
    worked_on: int
    """How many distinct documents this run read or analysed."""
    reused: int
    kept_edits: Sequence[str] = ()
    """Deliverables that the user had changed, under the names that they were kept by."""


def run_review(
    paths: StrPath | Iterable[StrPath],
    out: StrPath,
    *,
    max_error: float | None = None,
    workers: int | None = None,
    limits: Limits = _DEFAULT_LIMITS,
    listener: Listener = ignore,
) -> Run:
    roots, pool_size = existing_paths(paths), worker_count(workers)
    max_error = checked_max_error(max_error)
    with open_workspace(workspace_folder(out)) as workspace:
        recipe = fingerprints.current_recipe()
        ours = [*workspace.publisher.own_paths(), *workspace_paths_within(roots)]
        room, work = take_in(
            walk(roots, limits, ours),
            workspace.matter,
            recipe,
            lambda count: listener(Progress(Phase.LISTING, count)),
        )
        left = [item for item in work if not item.finished]
        if left:
            _work_through(left, workspace, min(pool_size, len(left)), limits, listener)
        listener(Progress(Phase.WRITING))
        review, kept_edits = _publish(room, work, workspace, recipe, max_error)
        workspace.matter.forget_removed()
    return Run(review, len(left), len(work) - len(left), kept_edits)


def _work_through(
    left: list[Work], workspace: Workspace, pool_size: int, limits: Limits, listener: Listener
) -> None:
    lock, efforts, total = threading.Lock(), [], sum(map(_effort, left))

    def on_done(item: Work) -> None:
        with lock:
            efforts.append(_effort(item))
            listener(Progress(Phase.REVIEWING, len(efforts), len(left), sum(efforts) / total))

    listener(Progress(Phase.REVIEWING, 0, len(left)))
    # Largest first, so that the run does not end with one core on a long file and the rest idle.
    left = sorted(left, key=lambda item: -item.size)
    with Pool(pool_size) as pool:
        # DBOS takes a second to load, in which the workers can load their own code.
        pool.warm_up(tasks.load_review_code)
        from veridict.jobs.workflows import run_workflows

        run_workflows(Steps(workspace.matter, pool, limits), left, workspace.jobs_database, on_done)


def _effort(item: Work) -> int:
    """A guess from size alone, at which even a tiny file takes some time."""
    return item.size + MEGABYTE // 20


def _publish(
    room: list[RoomFile], work: list[Work], workspace: Workspace, recipe: Recipe, max_error: float
) -> tuple[Review, list[str]]:
    jobs = (item.job_id for item in work)
    makers = fingerprints.digest([fingerprints.presenter(), recipe.reader])
    key = fingerprints.digest([makers, max_error, *room, *jobs])
    if workspace.publisher.is_current(key):
        return Review.model_validate_json((workspace.folder / REVIEW_JSON).read_bytes()), []

    from veridict.reports.deliver import write_deliverables

    review = assemble(room, workspace.matter, max_error)

    def write(folder: Path) -> None:
        (folder / REVIEW_JSON).write_bytes(review_json(review))
        write_deliverables(review, workspace.matter, folder)

    return review, workspace.publisher.publish(key, makers, write)
