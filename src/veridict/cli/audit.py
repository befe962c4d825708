"""`veridict audit`."""

from pathlib import Path
from typing import Annotated

import typer

from veridict.cli.options import Workspace, parse_share
from veridict.cli.output import say, tell
from veridict.errors import InputError

Bound = Annotated[
    float | None,
    typer.Option(metavar="SHARE", parser=parse_share, help="The bound wanted. Default: 5%."),
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Of the first draw. Default: 0.")]
Verdicts = Annotated[Path | None, typer.Option(metavar="FILE", help="The checklist, filled in.")]
By = Annotated[str, typer.Option(metavar="NAME", help="Who gave the verdicts.", show_default=False)]


def audit(
    workspace: Workspace,
    bound: Bound = None,
    seed: Seed = None,
    verdicts: Verdicts = None,
    by: By = "",
) -> None:
    """Bound this room's own error, by checking a random sample of its settled cells."""
    from veridict.jobs.auditing import draw_sample, take_verdicts

    folder = workspace.expanduser()
    if verdicts is None:
        result = draw_sample(folder, bound, seed)
    elif bound is None and seed is None:
        result = take_verdicts(folder, verdicts.expanduser(), by)
    else:
        raise InputError(
            "--bound and --seed draw a sample. Give the verdicts in a call of their own."
        )
    if result.outdated:
        tell(f"Left out {result.outdated} verdicts on answers that are not in the sample.")
    if result.certificate:
        say("\n".join(result.certificate.in_words()))
    if result.checklist:
        say(f"Fill in {result.checklist}, then give it with --verdicts and --by.")
