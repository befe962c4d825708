"""A review from end to end: the built-in stage, any language models, and the deliverables."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from veridict.documents.limits import Limits
from veridict.jobs.analysing import DEFAULT_LIMITS, analysed_room
from veridict.jobs.delivery import deliver
from veridict.jobs.engagement import read_engagement
from veridict.jobs.inputs import (
    StrPath,
    checked_max_error,
    existing_paths,
    worker_count,
    workspace_folder,
)
from veridict.jobs.libraries import Libraries
from veridict.jobs.progress import Listener, ignore
from veridict.jobs.settings import Settings
from veridict.jobs.workspace import open_workspace
from veridict.results.review import Review

_NO_MODELS = Settings()


@dataclass(frozen=True, slots=True)
class Run:
    review: Review
    worked_on: int
    """How many distinct documents this run read or analysed."""
    reused: int
    kept_edits: Sequence[str] = ()
    """Deliverables that the user had changed, under the names that they were kept by."""
    requests: int = 0
    """How many this run made of language models."""
    notices: Sequence[str] = ()
    """Why a model was not asked, or was not asked everything."""
    rewritten: bool = True
    """False if the deliverables were already up to date."""


def run_review(
    paths: StrPath | Iterable[StrPath],
    out: StrPath,
    *,
    max_error: float | None = None,
    workers: int | None = None,
    deal: StrPath | None = None,
    settings: Settings = _NO_MODELS,
    drop_votes: bool = False,
    limits: Limits = DEFAULT_LIMITS,
    listener: Listener = ignore,
) -> Run:
    """With `drop_votes`, the results of earlier runs with language models go out of use."""
    roots, workers = existing_paths(paths), worker_count(workers)
    max_error, libraries = checked_max_error(max_error), Libraries(settings.libraries)
    engagement = None if deal is None else read_engagement(Path(deal))
    with ExitStack() as stack:
        workspace = stack.enter_context(open_workspace(workspace_folder(out)))
        models = None
        if settings.models:
            from veridict.jobs.hearing import ModelStage

            stage = ModelStage(workspace.matter, settings, libraries.loaded, max_error)
            models = stack.enter_context(closing(stage))
        room = stack.enter_context(analysed_room(roots, workspace, workers, listener, limits))
        if drop_votes:
            workspace.matter.hearings.drop()
        requests, notices = models.hear(listener) if models else (0, ())
        delivery = deliver(room, workspace, libraries, max_error, engagement, listener)
        workspace.matter.forget_removed()
    reused = len(room.work) - room.worked_on
    return Run(
        delivery.review,
        room.worked_on,
        reused,
        delivery.kept_edits,
        requests,
        notices,
        delivery.rewritten,
    )
