"""The catalogue of provisions, read from provisions.toml."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from pydantic import BaseModel, ConfigDict


class Provision(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    key: str
    name: str
    group: str
    question: str
    critical: bool = False
    """True for the provisions that move deals."""


@cache
def provisions() -> Mapping[str, Provision]:
    """Every provision by key, in the order of the chart."""
    tables = tomllib.loads((files("veridict.analysis") / "provisions.toml").read_text("utf-8"))
    return {key: Provision(key=key, **table) for key, table in tables.items()}
