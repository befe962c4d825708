"""Names of states, provinces and countries, as contracts write them."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from veridict.documents.model import Span

_WORD = re.compile(r"[^\W\d_]+|&")
_LONGEST_NAME = 5


@dataclass(frozen=True, slots=True)
class Place:
    name: str
    country: str | None = None
    """Set for a state or province."""


@dataclass(frozen=True, slots=True)
class PlaceMention:
    place: Place
    span: Span


def find_places(text: str, span: Span) -> Iterator[PlaceMention]:
    """The places named in a span. The longest name wins: "New Jersey" is not "Jersey"."""
    known = _known_places()
    words = list(_WORD.finditer(text, span.start, span.end))
    folded = tuple(word[0].casefold() for word in words)
    first = 0
    while first < len(words):
        ends = range(min(first + _LONGEST_NAME, len(words)), first, -1)
        end = next((end for end in ends if folded[first:end] in known), None)
        if end is None:
            first += 1
            continue
        yield PlaceMention(
            known[folded[first:end]], Span(words[first].start(), words[end - 1].end())
        )
        first = end


def is_place(name: str) -> bool:
    return _key(name) in _known_places() and not any(map(str.isdigit, name))


def _key(name: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(name.casefold()))


@cache
def _known_places() -> dict[tuple[str, ...], Place]:
    data = tomllib.loads(files(__package__).joinpath("places.toml").read_text("utf-8"))
    known = {}
    for country, entries in [(None, data["countries"]), *data["regions"].items()]:
        for entry in entries:
            names = entry.split("|")
            known.update(dict.fromkeys(map(_key, names), Place(names[0], country)))
    return known
