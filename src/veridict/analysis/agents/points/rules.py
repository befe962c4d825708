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
    cues: tuple[str, ...]
    words: re.Pattern[str]

    def search(self, text: str) -> re.Match[str] | None:
        return self.words.search(text) if any(cue in text for cue in self.cues) else None


_TABLES = tomllib.loads((files(__package__) / "points.toml").read_text("utf-8"))

WEIGHTY = frozenset(_TABLES["weighty"])
TOLD_BY_TERMS = frozenset(_TABLES["told_by_terms"])
NOTED_AS = {key: tuple(map(PointType, types)) for key, types in _TABLES["noted_as"].items()}
KEY_TERM = pattern(_TABLES["key_terms"])
RULES = tuple(
    Rule(
        PointType(rule["type"]),
        Severity(rule["importance"]),
        tuple(rule["cues"]),
        pattern(rule["pattern"]),
    )
    for rule in _TABLES["rule"]
)
