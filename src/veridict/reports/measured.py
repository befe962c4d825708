"""How often the built-in jury was wrong on contracts that lawyers had labelled."""

import math
import tomllib
from functools import cache
from importlib.resources import files

from pydantic import BaseModel


class Settled(BaseModel, frozen=True):
    max_error: float
    cells: int
    wrong: int


class Scored(BaseModel, frozen=True):
    labelled: int
    found: int
    right: int
    """Found, with a quote that overlaps the labelled words."""


class Measured(BaseModel, frozen=True):
    contracts: int
    settled: tuple[Settled, ...]
    provisions: dict[str, Scored]

    def at(self, max_error: float) -> Settled | None:
        """None for an accepted error at which nothing was measured."""
        return next((row for row in self.settled if math.isclose(row.max_error, max_error)), None)


@cache
def measured() -> Measured:
    table = (files("veridict.reports") / "measured.toml").read_text("utf-8")
    return Measured.model_validate(tomllib.loads(table))
