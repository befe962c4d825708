"""`veridict evaluate`."""

from typing import Annotated

import typer

from veridict.cli.options import Folder, Labels, MaxError, Split, Workers
from veridict.cli.output import say

AsJson = Annotated[bool, typer.Option("--json", help="Print all figures and mistakes as JSON.")]


def evaluate(
    folder: Folder,
    labels: Labels = None,
    split: Split = None,
    as_json: AsJson = False,
    max_error: MaxError = None,
    workers: Workers = None,
) -> None:
    """Measure Veridict on contracts that you have labelled."""
    from veridict.cli.progress import shown_progress
    from veridict.cli.scorecard import scorecard
    from veridict.jobs.trial import run_trial

    with shown_progress() as show:
        evaluation = run_trial(folder, labels, split, max_error, workers, show)
    say(evaluation.model_dump_json(indent=2) if as_json else scorecard(evaluation))
