"""Lays a user's playbook over the default one."""

import tomllib
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import Any

from veridict.deal.engagement import GivenFile
from veridict.deal.playbook.model import Playbook
from veridict.errors import InputError
from veridict.toml_files import NotToml, checked, parse_toml

_PARTS = (("veridict.deal.playbook", "playbook.toml"), ("veridict.deal.positions", "matrix.toml"))


def default_playbook_text() -> str:
    """One commented file, which changes nothing until it is edited."""
    return "\n".join((files(package) / name).read_text("utf-8") for package, name in _PARTS)


def load_playbook(own: GivenFile | None = None) -> Playbook:
    """Raises `InputError`, naming the file and the key."""
    if own is None:
        return _default()
    from veridict.deal.playbook.proofreading import unknown_names

    ours, theirs = tomllib.loads(default_playbook_text()), _parsed(own)
    _refuse_misspelt_issues(own.name, theirs.get("issues"))
    if theirs.get("name", ours["name"]) == ours["name"]:
        theirs["name"] = f"{ours['name']}, as changed by {own.name}"
    playbook = checked(own.name, _merged(ours, theirs), Playbook)
    if mistakes := [f"{own.name}: {mistake}." for mistake in unknown_names(playbook)]:
        raise InputError("\n".join(mistakes))
    return playbook


def _parsed(own: GivenFile) -> dict[str, Any]:
    """A lawyer edits this file, and a parser's words would not help."""
    try:
        return parse_toml(own.name, own.data)
    except NotToml as error:
        raise InputError(
            f"{own.name}: line {error.line} cannot be read. As in the standard playbook, a line is "
            f'a [heading] or a setting such as severity = "high", each given once.{error.hint}'
        ) from None


@cache
def _default() -> Playbook:
    return Playbook.model_validate(tomllib.loads(default_playbook_text()))


def _merged(ours: dict[str, Any], theirs: dict[str, Any]) -> dict[str, Any]:
    """Tables merge key by key. Anything else, a list too, is replaced whole."""
    merged = ours | theirs
    for key in ours.keys() & theirs.keys():
        if isinstance(ours[key], dict) and isinstance(theirs[key], dict):
            merged[key] = _merged(ours[key], theirs[key])
    return merged


def _refuse_misspelt_issues(name: str, issues: object) -> None:
    """Else a change to one of ours would be reported as a new issue that lacks most keys."""
    ours = _default().issues
    for key, issue in issues.items() if isinstance(issues, dict) else ():
        if key not in ours and isinstance(issue, dict) and "when" not in issue:
            near = get_close_matches(key, ours, n=1)
            hint = f"did you mean {near[0]}?" if near else "a new one needs `when`"
            raise InputError(f"{name}: issues.{key}: is not a known issue ({hint}).")
