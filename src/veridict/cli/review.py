"""`veridict review`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from veridict.cli import options
from veridict.cli.output import say, tell
from veridict.errors import InputError, NothingToRead

if TYPE_CHECKING:
    from veridict.jobs.settings import Settings

Out = Annotated[
    str,
    typer.Option(
        "--out", metavar="DIR", help="The workspace: reports, review.json and stored work."
    ),
]
DealFile = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="The deal profile. veridict init writes one to fill in."),
]
LibraryFiles = Annotated[
    list[Path] | None,
    typer.Option("--library", metavar="FILE", help="Your own standard clauses, to compare with."),
]
Everything = Annotated[
    bool,
    typer.Option(
        "--everything", help="Ask the models about every cell and clause, not only what is open."
    ),
]
CalibrationFile = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="The models' weights, from veridict calibrate."),
]
BuiltInOnly = Annotated[
    bool,
    typer.Option("--built-in-only", help="Stop using the votes that models cast in earlier runs."),
]


def review(
    paths: options.Paths,
    out: Out,
    deal: DealFile = None,
    max_error: options.MaxError = None,
    workers: options.Workers = None,
    libraries: LibraryFiles = None,
    models: options.Models = None,
    settings_file: options.SettingsFile = None,
    everything: Everything = False,
    calibration: CalibrationFile = None,
    dry_run: options.DryRun = False,
    budget: options.Budget = None,
    built_in_only: BuiltInOnly = False,
) -> None:
    """Review a data room into a report, a chart and review.json.

    Run it again to take in new and changed files, or to resume after an interruption. Nothing is
    sent anywhere unless you name a language model.
    """
    from veridict.cli.progress import shown_progress
    from veridict.cli.summary import summarise
    from veridict.jobs.review import run_review
    from veridict.jobs.settings import choose_settings
    from veridict.results.assemble import READ

    if built_in_only and (models or everything or calibration or dry_run or budget is not None):
        raise InputError("--built-in-only asks no language model, so it takes no option for one.")
    settings = choose_settings(
        settings_file,
        models or (),
        everything=everything,
        budget=budget,
        calibration=calibration,
        libraries=libraries or (),
    )
    if built_in_only:
        settings = settings.model_copy(update={"models": ()})
    try:
        if dry_run:
            say(_forecast(paths, out, settings, max_error, workers))
            return
        with shown_progress() as show:
            run = run_review(
                paths,
                out,
                max_error=max_error,
                workers=workers,
                deal=deal,
                settings=settings,
                drop_votes=built_in_only,
                listener=show,
            )
    except KeyboardInterrupt:
        tell("Stopped. Run the same command again to resume.")
        raise
    say(summarise(run, Path(out)))
    if not any(file.status in READ for file in run.review.documents):
        raise NothingToRead("No file could be read.")


def _forecast(
    paths: list[str], out: str, settings: "Settings", max_error: float | None, workers: int | None
) -> str:
    from veridict.cli.forecast import forecast_text
    from veridict.cli.progress import shown_progress
    from veridict.jobs.dry_run import forecast_review

    with shown_progress() as show:
        forecast = forecast_review(
            paths, out, settings, max_error=max_error, workers=workers, listener=show
        )
    return forecast_text(forecast)
