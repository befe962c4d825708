"""The structure matrix: what each kind of wording means under each structure."""

import tomllib
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import Field, model_validator

from veridict.results.positions import Structure
from veridict.toml_files import Table

MATRIX_FILE = Path(__file__).with_name("matrix.toml")


class Result(StrEnum):
    TRIGGERED = "triggered"
    CLEAR = "clear"
    REVIEW = "review"


class Entry(Table):
    result: Result
    reason: str
    sure: bool = True


class UnderLaw(Table):
    stock_purchase: Entry | None = None
    asset_purchase: Entry | None = None
    forward_merger: Entry | None = None
    reverse_triangular_merger: Entry | None = None


class Row(Table):
    wording: str
    stock_purchase: Entry
    asset_purchase: Entry
    forward_merger: Entry
    reverse_triangular_merger: Entry
    under: dict[str, UnderLaw] = Field(default_factory=dict)

    def entry(self, structure: Structure, law: str | None) -> Entry:
        wanted = (law or "").casefold()
        local = (getattr(u, structure) for n, u in self.under.items() if n.casefold() == wanted)
        found: Entry = next(local, None) or getattr(self, structure)
        return found


class Matrix(Table):
    """A row that is not given is the shipped one."""

    silent: Row
    personal_services: Row
    bare: Row
    operation_of_law: Row
    names_merger: Row
    survivor_merger: Row
    successor_exception: Row
    tested_exception: Row
    free_on_notice: Row
    inbound_licence: Row
    federal_contract: Row
    held_by_subsidiary: Row
    control_shares: Row
    control_merger: Row
    control_assets: Row
    control_undefined: Row
    control_board: Row
    control_unread: Row
    control_of_parent: Row
    control_of_parent_undefined: Row

    @model_validator(mode="before")
    @classmethod
    def _with_shipped_rows(cls, given: object) -> object:
        return _shipped() | given if isinstance(given, dict) else given

    def row(self, key: str) -> Row:
        found: Row = getattr(self, key)
        return found

    def laws(self) -> set[str]:
        """Those under which some result differs."""
        return {law for _, row in self for law in row.under}


@cache
def _shipped() -> dict[str, Any]:
    return dict(tomllib.loads(MATRIX_FILE.read_text("utf-8"))["matrix"])


def default_matrix() -> Matrix:
    return Matrix.model_validate({})
