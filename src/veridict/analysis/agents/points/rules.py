"""The rules for points, read from points.toml."""

import re
import tomllib
from dataclasses import dataclass
from importlib.resources import files

from veridict.analysis.agents.records import PointType, Severity
from veridict.analysis.terms.patterns import pattern


@dataclass(frozen=True, slots=True)
class Rule:
    type: PointType
    importance: Severity
    words: re.Pattern[str]


_TABLES = tomllib.loads((files(__package__) / "points.toml").read_text("utf-8"))

WEIGHTY = frozenset(_TABLES["weighty"])
KEY_TERM = pattern(_TABLES["key_terms"])
RULES = tuple(
    Rule(PointType(rule["type"]), Severity(rule["importance"]), pattern(rule["pattern"]))
    for rule in _TABLES["rule"]
)
