"""All the personal data of a text, in time that is linear in its length."""

import re
from collections.abc import Sequence
from dataclasses import replace

from veridict.masking.addresses import addresses_in
from veridict.masking.cues import any_of, listed
from veridict.masking.items import Item, Kind, merged
from veridict.masking.known import Known
from veridict.masking.numbers import numbers_in
from veridict.masking.people import is_of_a_name, people_in

_SMALL_WORD = re.compile(r"\b[a-z]{3,}+\b")
_OPENS_A_COMPANY = re.compile(
    r"(?:^|[^\w.\s]\s?|\s\s|\b[a-z]{1,20}+\s|\n)(?=([A-Z]\w{2,30}+)(?:['’][sS])?"
    rf"(?: [A-Z(][\w)-]{{0,20}}+){{0,3}},? (?i:{any_of('legal_forms')}))"
)


def find_personal(text: str, known: Known | None = None) -> list[Item]:
    """In order, and none overlapping. `known` is what other texts have marked."""
    numbers = merged(numbers_in(text), text)
    people = merged([*people_in(text), *(known.find(text) if known else ())], text)
    named = [item for item in people if item.kind is Kind.PERSON]
    marked = merged([*numbers, *people, *addresses_in(text, named)], text)
    if not marked:
        return []
    others = _other_uses(text, numbers) if named else set()
    marked = [_with_short_names(item, others) for item in marked]
    short = {item.span.start: item.short for item in marked}
    found = merged([*marked, *Known(marked).find(text)], text)
    return [replace(item, short=short.get(item.span.start, ())) for item in found]


def _other_uses(text: str, numbers: Sequence[Item]) -> set[str]:
    """Common words and companies' names. A name in an email address is neither."""
    starts = (0, *(item.span.end for item in numbers))
    ends = (*(item.span.start for item in numbers), len(text))
    rest = " ".join(text[start:end] for start, end in zip(starts, ends, strict=True))
    companies = map(str.casefold, _OPENS_A_COMPANY.findall(rest))
    return {*_SMALL_WORD.findall(rest), *companies, *listed("ordinary")}


def _with_short_names(item: Item, others: set[str]) -> Item:
    words = item.words.replace(",", " ").split() if item.kind is Kind.PERSON else ()
    names = (word for word in words if word[2:] and "." not in word and is_of_a_name(word))
    return replace(item, short=tuple(name for name in names if name.casefold() not in others))
