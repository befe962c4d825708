"""The patterns of rules.toml, applied to passages."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache
from importlib.resources import files

import numpy as np

from veridict.analysis.jury.linear import Scores
from veridict.analysis.jury.passages import Passage
from veridict.analysis.provisions import provisions

_WORD = re.compile(r"[a-z]+")
_PLACEHOLDER = re.compile(r"<([a-z_]+)>")
_GAP = re.compile(r" ?~(\d+) ?")
_PLAIN = str.maketrans("’‘“”\n\t‑–", "''\"\"  --")


class Strength(IntEnum):
    """When several rules fit a passage, a denial wins, and otherwise the strongest.

    A denial lowers a passage's rank and never strikes it out: the other jurors still read it.
    """

    DENIES = -4
    HINTS = 1
    SUGGESTS = 2
    STATES = 3


@dataclass(frozen=True, slots=True)
class Rule:
    column: int
    strength: Strength
    cues: tuple[str, ...]
    required: tuple[re.Pattern[str], ...]
    unless: re.Pattern[str] | None

    def fits(self, wording: str) -> bool:
        return all(pattern.search(wording) for pattern in self.required) and not (
            self.unless and self.unless.search(wording)
        )


def apply_rules(passages: Sequence[Passage]) -> Scores:
    """The `Strength` with which the rules find each provision in each passage, or zero."""
    book = rules()
    scores = np.zeros((len(passages), len(provisions())), np.float32)
    for row, passage in enumerate(passages):
        wording = plain_wording(passage)
        found: dict[int, Strength] = {}
        for index in sorted(set().union(*map(_cued_by, set(_WORD.findall(wording))))):
            rule = book[index]
            if rule.column not in found and rule.fits(wording):
                scores[row, rule.column] = found[rule.column] = rule.strength
    return scores


def plain_wording(passage: Passage) -> str:
    """A passage as the rules see it: after its lead-in, in lower case, with plain punctuation."""
    lead_in = "" if passage.lead_in in passage.text else passage.lead_in + " "
    return (lead_in + passage.text).lower().translate(_PLAIN)


@cache
def rules() -> tuple[Rule, ...]:
    """Every rule, in order of precedence."""
    book = tomllib.loads((files("veridict.analysis.jury") / "rules.toml").read_text("utf-8"))
    phrases = book.pop("phrases")
    columns = list(provisions())
    loaded = [
        Rule(
            columns.index(key),
            Strength[entry["strength"].upper()],
            tuple(entry["cues"].split()),
            tuple(_compile(pattern, phrases) for pattern in entry["all"]),
            _compile(entry["unless"], phrases) if "unless" in entry else None,
        )
        for key, entries in book.items()
        for entry in entries
    ]
    return tuple(sorted(loaded, key=lambda r: (r.strength is not Strength.DENIES, -r.strength)))


def _compile(pattern: str, phrases: Mapping[str, str]) -> re.Pattern[str]:
    while _PLACEHOLDER.search(pattern):
        pattern = _PLACEHOLDER.sub(lambda name: f"(?:{phrases[name[1]]})", pattern)
    pattern = _GAP.sub(lambda gap: f".{{0,{gap[1]}}}?", pattern.replace("\n", ""))
    return re.compile(pattern)


@lru_cache(maxsize=100_000)
def _cued_by(word: str) -> tuple[int, ...]:
    """The rules worth trying on a passage with this word. Trying them all is far slower."""
    return tuple(index for index, rule in enumerate(rules()) if word.startswith(rule.cues))
