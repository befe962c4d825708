"""`veridict snapshot`."""

from typing import Annotated

import typer

from veridict.cli.options import Workspace
from veridict.cli.output import say, tell

Label = Annotated[
    str, typer.Option(metavar="TEXT", help="Follows the date in its name.", show_default=False)
]


def snapshot(workspace: Workspace, label: Label = "") -> None:
    """Freeze the deliverables in a dated, read-only folder."""
    from veridict.jobs.snapshots import take_snapshot

    taken = take_snapshot(workspace, label)
    for name in taken.edited:
        tell(f"{name} had been edited, and is frozen with the edits.")
    say(str(taken.folder))
