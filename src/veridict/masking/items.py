"""One piece of personal data, where it stands."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from veridict.documents.model import Span


class Kind(StrEnum):
    PERSON = "person"
    EMAIL = "email"
    PHONE = "phone"
    ADDRESS = "address"
    NATIONAL_ID = "national_id"
    CARD = "card"
    BANK = "bank"
    BIRTH_DATE = "birth_date"


@dataclass(frozen=True, slots=True)
class Item:
    kind: Kind
    span: Span
    words: str
    short: tuple[str, ...] = ()
    """The words of a name that stand for it alone."""


def item_at(kind: Kind, text: str, start: int, end: int) -> Item:
    return Item(kind, Span(start, end), text[start:end])


def matched(kind: Kind, pattern: re.Pattern[str], text: str) -> Iterator[Item]:
    """The pattern's group `item`, wherever it matches."""
    return (item_at(kind, text, *match.span("item")) for match in pattern.finditer(text))


def merged(items: Iterable[Item], text: str) -> list[Item]:
    """In order. Those that overlap become one, of the kind that starts first."""
    runs: list[tuple[Kind, int, int]] = []
    for item in sorted(items, key=lambda item: (item.span.start, -item.span.end)):
        if runs and item.span.start < runs[-1][2]:
            runs[-1] = (*runs[-1][:2], max(runs[-1][2], item.span.end))
        else:
            runs.append((item.kind, item.span.start, item.span.end))
    return [item_at(kind, text, start, end) for kind, start, end in runs]
