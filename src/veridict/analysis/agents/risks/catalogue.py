"""The catalogue of risks, read from catalogue.toml, whose head explains each field."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict

from veridict.analysis.agents.records import RiskArea, RiskType, Severity
from veridict.analysis.terms.grammar import PARTIES
from veridict.analysis.terms.patterns import phrase

_GAP = re.compile(r" ?\.\.\.(\d+) ?")


def _compiled(source: str) -> re.Pattern[str]:
    source = source.strip().replace("{party}", f"(?P<party>{PARTIES})")
    return phrase(_GAP.sub(r"[^;]{0,\1}?(?<![\\w@])", source))


Wording = Annotated[re.Pattern[str], BeforeValidator(_compiled)]


class Rule(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    key: str
    type: RiskType
    area: RiskArea
    severity: Severity
    description: str
    remedy: str

    check: str | None = None
    cues: tuple[str, ...] = ()
    provision: str | None = None
    terms: dict[str, bool | str] = {}
    wording: tuple[Wording, ...] = ()
    unless: Wording | None = None
    unless_nearby: Wording | None = None
    unless_anywhere: Wording | None = None
    unless_found: tuple[str, ...] = ()
    not_in: tuple[str, ...] = ()
    in_exhibits: bool = True
    only_if: Wording | None = None

    may: Wording | None = None
    does: Wording | None = None
    party_term: str | None = None
    party_is: Literal["favoured", "exposed"] = "exposed"
    one_sided: bool = False
    confirmed_by: tuple[str, str] | None = None
    once: bool = False

    @property
    def claims_absence(self) -> bool:
        return self.one_sided or self.type is RiskType.MISSING_SAFEGUARD


@cache
def catalogue() -> tuple[Rule, ...]:
    source = files("veridict.analysis.agents.risks") / "catalogue.toml"
    tables = tomllib.loads(source.read_text("utf-8"))
    return tuple(Rule(key=key, **table) for key, table in tables.items())
