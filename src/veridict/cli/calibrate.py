"""`veridict calibrate`."""

from typing import Annotated

import typer

from veridict.cli import options
from veridict.cli.output import say, tell

Out = Annotated[
    str,
    typer.Option("--out", metavar="DIR", help="Where calibration.json and the replies are kept."),
]


def calibrate(
    folder: options.Folder,
    out: Out,
    models: options.Models = None,
    settings_file: options.SettingsFile = None,
    labels: options.Labels = None,
    split: options.Split = None,
    dry_run: options.DryRun = False,
    budget: options.Budget = None,
    max_error: options.MaxError = None,
    workers: options.Workers = None,
) -> None:
    """Measure language models on contracts that you have labelled, and set their weights."""
    from veridict.cli.forecast import forecast_text
    from veridict.cli.measurements import measurements_text
    from veridict.cli.progress import shown_progress
    from veridict.jobs.calibration import CalibrationJob
    from veridict.jobs.settings import choose_settings

    settings = choose_settings(settings_file, models or (), budget=budget)
    try:
        with shown_progress() as show:
            job = CalibrationJob(
                folder,
                out,
                settings,
                labels_file=labels,
                split=split,
                max_error=max_error,
                workers=workers,
                listener=show,
            )
            text = forecast_text(job.forecast()) if dry_run else measurements_text(job.run())
    except KeyboardInterrupt:
        tell("Stopped. Run the same command again to resume.")
        raise
    say(text)
