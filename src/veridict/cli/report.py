"""`veridict report`."""

from enum import StrEnum
from typing import Annotated

import typer

from veridict.cli.options import Workspace
from veridict.cli.output import say, tell
from veridict.errors import WorkspaceError


class Format(StrEnum):
    JSON = "json"
    HTML = "html"
    PDF = "pdf"


class Level(StrEnum):
    EXECUTIVE = "executive"
    DETAILED = "detailed"


Files = Annotated[
    list[str] | None,
    typer.Argument(metavar="[FILE...]", help="Contracts, by name or path. Default: all."),
]
Rate = Annotated[
    float | None,
    typer.Option(metavar="N", help="How fast a person reviews, to state the hours by hand."),
]


def report(
    workspace: Workspace,
    files: Files = None,
    format: Annotated[Format, typer.Option(help="The kind of file.")] = Format.PDF,
    level: Annotated[Level, typer.Option(help="Detailed adds every clause.")] = Level.EXECUTIVE,
    pages_per_hour: Rate = None,
) -> None:
    """Write a report on each contract of a finished review."""
    from veridict.jobs.report import write_reports

    failed = 0
    folder = workspace.expanduser()
    for written in write_reports(folder, files or (), format.value, level.value, pages_per_hour):
        if written.trouble:
            tell(f"{written.contract}: {written.trouble}")
        if written.path:
            say(str(written.path))
        failed += written.path is None
    if failed:
        raise WorkspaceError(f"{failed} of the reports could not be written.")
