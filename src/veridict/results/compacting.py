"""Lets the cells of a large room share what is equal in them. They are frozen, so none can tell."""

from collections.abc import Mapping
from functools import cache

from veridict.results.cells import Cell, Record


def compact(cells: dict[str, Cell], known: Mapping[str, Cell] | None = None) -> None:
    """In place. One that equals its `known` cell becomes it."""
    for key, cell in cells.items():
        if known and known.get(key) == cell:
            cells[key] = known[key]
            continue
        for record in (cell, *cell.evidence, *cell.term_sources, *cell.votes):
            # Each record has its own set of the fields that were given, as large as all the rest.
            object.__setattr__(record, "__pydantic_fields_set__", _every_field(type(record)))


@cache
def _every_field(kind: type[Record]) -> set[str]:
    return set(kind.model_fields)
