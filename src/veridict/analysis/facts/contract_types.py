"""The type of a contract, from its title or else from its wording."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from veridict.analysis.findings import Party

OTHER = "Other"
_OPENING = 5000
_ROLE_WEIGHT = 5
_ENOUGH_WORDING = 4
_CHANGES_ANOTHER = re.compile(
    r"amend|addendum|letter|waiver|notice|consent|supplement|joinder|terminat|renewal|extension"
    r"|variation|modification|novation|rider|order schedule|change order|call-?off"
)
_NAMED_AGREEMENT = re.compile(
    r"(?:[A-Z][\w-]*\s+(?:(?:and|of|&)\s+)?){1,7}(?:Agreement|Contract|Lease)\b|\bLease\b"
    r"|\b(?:[Aa]greement|[Cc]ontract)\s(?:for\sthe\s\w+\sof|of\s[Ss]ale)\b"
    r"|\b[a-z]+\s(?:agreement|contract)(?=\sdated)"
)


@dataclass(frozen=True, slots=True)
class _Type:
    name: str
    titles: re.Pattern[str]
    wording: re.Pattern[str]


def contract_type(text: str, title: str | None, parties: Sequence[Party]) -> str:
    """An amendment, waiver or notice takes the type of the agreement that it concerns."""
    titles = [title or ""]
    if title is None or _CHANGES_ANOTHER.search(title.lower()):
        titles += _NAMED_AGREEMENT.findall(text, 0, _OPENING)[:4]
    for candidate in titles:
        for kind in _types():
            if kind.titles.search(candidate.lower()):
                return kind.name
    return _by_wording(text[:_OPENING].lower(), " ".join(p.role or "" for p in parties).lower())


def type_names() -> list[str]:
    return [*(kind.name for kind in _types()), OTHER]


def _by_wording(opening: str, roles: str) -> str:
    counts = {
        kind.name: len(kind.wording.findall(opening))
        + _ROLE_WEIGHT * len(kind.wording.findall(roles))
        for kind in _types()
    }
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] >= _ENOUGH_WORDING else OTHER


@cache
def _types() -> tuple[_Type, ...]:
    data = tomllib.loads(files(__package__).joinpath("contract_types.toml").read_text("utf-8"))
    return tuple(
        _Type(entry["name"], _any_of(entry["titles"]), _any_of(entry["wording"]))
        for entry in data["type"]
    )


def _any_of(patterns: Sequence[str]) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})")
