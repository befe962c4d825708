"""The topics of signals.toml, whose head explains each field."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from pydantic import BaseModel, ConfigDict

from veridict.analysis.agents.risks.catalogue import Wording


class Topic(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    cues: tuple[str, ...] = ()
    provision: str | None = None
    check: str | None = None
    in_party_names: Wording | None = None

    wording: tuple[Wording, ...] = ()
    unless: Wording | None = None
    not_after: Wording | None = None
    titled: Wording | None = None
    in_exhibits: bool = True

    party: tuple[Wording, ...] = ()
    other_party: tuple[Wording, ...] = ()
    does: Wording | None = None
    marks: dict[str, Wording] = {}


@cache
def topics() -> Mapping[str, Topic]:
    source = files("veridict.analysis.particulars.signals") / "signals.toml"
    return {key: Topic(**table) for key, table in tomllib.loads(source.read_text("utf-8")).items()}
