"""Loads our library, and lays a user's files over it."""

import tomllib
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path

from pydantic import Field, RootModel

from veridict.analysis.agents.comparison.library import Entry, Library, Phrases, Position, Wording
from veridict.errors import InputError
from veridict.toml_files import Table, read_toml


class WrittenEntry(Table):
    standard: Wording | None = None
    fallback: Wording | None = None
    headings: Phrases | None = None
    not_for: tuple[str, ...] | None = None
    without: tuple[str, ...] = ()
    positions: dict[str, Position] = Field(default_factory=dict)


class _File(RootModel[dict[str, WrittenEntry]]):
    pass


def load_library(paths: Sequence[Path] = ()) -> Library:
    """Later files win. Raises `InputError`, naming the file and the key."""
    entries = dict(_ours().entries)
    for path in paths:
        written = read_toml(Path(path), _File).root
        if not written:
            raise InputError(f"{path} has no entries.")
        for provision, table in written.items():
            entries[provision] = _laid_over(entries.get(provision), provision, table, path)
    return Library(entries) if paths else _ours()


@cache
def _ours() -> Library:
    source = files("veridict.analysis.agents.comparison") / "library.toml"
    written = _File.model_validate(tomllib.loads(source.read_text("utf-8"))).root
    return Library({key: _merged(_blank(key), table) for key, table in written.items()})


def _blank(provision: str) -> Entry:
    return Entry(provision, "", None, {})


def _merged(old: Entry, table: WrittenEntry) -> Entry:
    kept = {name: each for name, each in old.positions.items() if name not in table.without}
    return Entry(
        old.provision,
        table.standard or old.standard,
        # A fallback from other wording could concede what the new standard insists on.
        table.fallback or (None if table.standard else old.fallback),
        kept | table.positions,
        old.headings if table.headings is None else table.headings,
        old.not_for if table.not_for is None else table.not_for,
    )


def _laid_over(old: Entry | None, provision: str, table: WrittenEntry, path: Path) -> Entry:
    # Only a user's file needs the term readers, which are slow to import.
    from veridict.analysis.agents.comparison import mistakes, specimens

    old = old or _blank(provision)
    entry = _merged(old, table)
    found = [
        f".without[{number}]: is not a position of this entry{mistakes.meant(name, old.positions)}"
        for number, name in enumerate(table.without, 1)
        if name not in old.positions
    ]
    if found := [*found, *mistakes.in_entry(entry, table.positions)]:
        raise InputError("\n".join(f"{path}: {provision}{mistake}." for mistake in found))
    if table.standard and table.positions:
        return replace(entry, positions=specimens.positions_kept(entry) | table.positions)
    if table.standard:
        return replace(entry, positions=specimens.positions_taken(entry))
    return entry
