"""`veridict init`."""

import json
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from veridict.cli.output import say, tell
from veridict.errors import InputError

Source = Annotated[
    Path | None,
    typer.Argument(metavar="[WORKSPACE]", help="A finished review, to take the target from."),
]
Destination = Annotated[
    Path | None,
    typer.Option("--out", metavar="FILE", help="Default: deal.toml, or playbook.toml."),
]
AsPlaybook = Annotated[bool, typer.Option("--playbook", help="Write the default playbook instead.")]


def init(workspace: Source = None, out: Destination = None, playbook: AsPlaybook = False) -> None:
    """Write a deal profile to fill in. No file is overwritten."""
    path = (out or Path("playbook.toml" if playbook else "deal.toml")).expanduser()
    if playbook:
        from veridict.deal.playbook import default_playbook_text

        _create(path, default_playbook_text())
        return
    names = _likely_target(workspace.expanduser()) if workspace else ()
    template = (files("veridict.deal") / "profile_template.toml").read_text("utf-8")
    quoted = json.dumps(names, ensure_ascii=False).replace("\x7f", "")
    _create(path, template.replace("target = []", f"target = {quoted}", 1))
    first = f"Check the target ({names[0]})" if names else "Fill in the target"
    tell(f"{first} and the structure, then run veridict review with --deal {path}.")


def _likely_target(workspace: Path) -> tuple[str, ...]:
    from veridict.deal.positions import likely_target
    from veridict.jobs.publishing import REVIEW_JSON
    from veridict.results.review import Review

    try:
        review = Review.model_validate_json((workspace / REVIEW_JSON).read_bytes())
    except (OSError, ValueError):
        raise InputError(
            f"{workspace} has no {REVIEW_JSON} that can be read. Give the --out folder of a review."
        ) from None
    return likely_target(review.families)


def _create(path: Path, text: str) -> None:
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise InputError(f"{path} exists already. Name another file with --out.") from None
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
    say(str(path))
