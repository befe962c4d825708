"""All the personal data of a text, in time that is linear in its length."""

from veridict.masking.addresses import addresses_in
from veridict.masking.items import Item, Kind, merged
from veridict.masking.known import Known, short_names
from veridict.masking.numbers import numbers_in
from veridict.masking.people import people_in


def find_personal(text: str, known: Known | None = None) -> list[Item]:
    """In order, and none overlapping. `known` is what other texts have marked."""
    numbers = merged(numbers_in(text), text)
    people = merged([*people_in(text), *(known.find(text) if known else ())], text)
    named = [item for item in people if item.kind is Kind.PERSON]
    marked = merged([*numbers, *people, *addresses_in(text, named)], text)
    named = [item for item in marked if item.kind is Kind.PERSON]
    again = (
        Known([*marked, *short_names(named, _without(numbers, text))]).find(text) if marked else ()
    )
    return merged([*marked, *again], text)


def _without(items: list[Item], text: str) -> str:
    """An email address has a name in small letters, which does not make it a common word."""
    starts, ends = (0, *(i.span.end for i in items)), (*(i.span.start for i in items), len(text))
    return " ".join(text[start:end] for start, end in zip(starts, ends, strict=True))
