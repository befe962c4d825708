"""The list of commands. Each imports its job only when it runs, so that all of them start fast."""

from typing import Annotated

import typer

import veridict
from veridict.cli.ask import ask
from veridict.cli.audit import audit
from veridict.cli.calibrate import calibrate
from veridict.cli.cite_check import cite_check
from veridict.cli.clauses import clauses
from veridict.cli.column import column
from veridict.cli.decide import decide, log
from veridict.cli.draft import draft
from veridict.cli.evaluate import evaluate
from veridict.cli.init import init
from veridict.cli.key import key
from veridict.cli.markup import markup
from veridict.cli.queue import queue
from veridict.cli.report import report
from veridict.cli.review import review
from veridict.cli.serve import serve, worker
from veridict.cli.snapshot import snapshot
from veridict.cli.upkeep import backup, restore, rotate_key

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,  # They print local variables, which hold documents.
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(init)
app.command()(review)
app.command()(ask)
app.command()(draft)
app.command()(cite_check)
app.command()(queue)
app.command()(decide)
app.command()(log)
app.command()(snapshot)
app.command()(report)
app.command()(markup)
app.command()(audit)
app.command()(clauses)
app.command()(evaluate)
app.command()(calibrate)
app.command()(serve)
app.command()(worker)
app.command()(key)
app.command()(backup)
app.command()(restore)
app.command()(rotate_key)
app.add_typer(column, name="column")


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"veridict {veridict.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Legal due diligence that a lawyer can check."""
