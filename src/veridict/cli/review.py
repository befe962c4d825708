"""`veridict review`."""

from pathlib import Path
from typing import Annotated

import typer

from veridict.cli.options import MaxError, Paths, Workers
from veridict.cli.output import say, tell
from veridict.errors import NothingToRead

Out = Annotated[
    str,
    typer.Option(
        "--out", metavar="DIR", help="The workspace: reports, review.json and stored work."
    ),
]


def review(paths: Paths, out: Out, max_error: MaxError = None, workers: Workers = None) -> None:
    """Review a data room into a report, a chart and review.json.

    Run it again to take in new and changed files, or to resume after an interruption.
    """
    from veridict.cli.progress import shown_progress
    from veridict.cli.summary import summarise
    from veridict.jobs.review import run_review
    from veridict.reports.assemble import READ

    try:
        with shown_progress() as show:
            run = run_review(paths, out, max_error=max_error, workers=workers, listener=show)
    except KeyboardInterrupt:
        tell("Stopped. Run the same command again to resume.")
        raise
    say(summarise(run, Path(out)))
    if not any(file.status in READ for file in run.review.documents):
        raise NothingToRead("No file could be read.")
