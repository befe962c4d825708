"""What a review with language models would send and cost, found without sending anything."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from veridict.jobs.analysing import analysed_room
from veridict.jobs.hearing import heard_case, heard_clauses
from veridict.jobs.inputs import (
    StrPath,
    checked_max_error,
    existing_paths,
    worker_count,
    workspace_folder,
)
from veridict.jobs.libraries import Libraries
from veridict.jobs.panels import calibration_notices, saved_calibration, seat_panel
from veridict.jobs.progress import Listener, Phase, counter, ignore
from veridict.jobs.settings import Settings, require_models
from veridict.jobs.workspace import open_workspace
from veridict.llm.dry_run import DryRunCaller, Estimate
from veridict.panel.panel import Scope


@dataclass(frozen=True, slots=True)
class Forecast:
    estimates: Sequence[Estimate]
    notices: Sequence[str] = ()


def forecast_review(
    paths: StrPath | Iterable[StrPath],
    out: StrPath,
    settings: Settings,
    *,
    max_error: float | None = None,
    workers: int | None = None,
    listener: Listener = ignore,
) -> Forecast:
    """The room is read and analysed, which the real run reuses. No deliverable is written."""
    require_models(settings)
    roots, workers = existing_paths(paths), worker_count(workers)
    max_error, library = checked_max_error(max_error), Libraries(settings.libraries).loaded
    calibration = saved_calibration(settings)
    with open_workspace(workspace_folder(out)) as workspace:
        matter = workspace.matter
        caller = DryRunCaller(settings.models, matter.ledger)
        panel = seat_panel(settings, caller, max_error, calibration)
        with analysed_room(roots, workspace, workers, listener):
            contracts = matter.contracts() if panel.seated else []
        show = counter(listener, Phase.ESTIMATING, len(contracts))
        for done, document_id in enumerate(contracts, 1):
            case = heard_case(panel, matter, document_id)
            if panel.scope is Scope.ALL:
                heard_clauses(panel, document_id, case, library)
            show(done)
    # One vote of a measured model can be enough.
    estimates = caller.estimate(opening=1 if panel.weights else panel.k)
    return Forecast(estimates, tuple(calibration_notices(panel)))
