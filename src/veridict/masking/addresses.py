"""Postal addresses that the text gives as a person's. A company's is left alone."""

import re
from collections.abc import Iterable, Iterator

from veridict.masking.cues import any_of
from veridict.masking.items import Item, Kind, item_at
from veridict.masking.people import name_before

_WORD = r"[A-Z\d][\w.'’-]{0,25}+"
_BREAK = r"(?:,\s{0,3}|\s{1,3})"
_UNIT = r"(?i:apt|apartment|unit|flat|suite|#)\.?\s?#?\w{1,6}"
_STREET = (
    rf"(?:{_UNIT}{_BREAK})?(?:\d{{1,6}}[A-Za-z]?,?\s(?:{_WORD}\s){{1,4}}(?i:{any_of('streets')})"
    rf"(?:\.?\s[NS][EW]\b)?|P\.?\s?O\.?\sBox\s\d{{1,6}})(?:\.?{_BREAK}{_UNIT})?"
)
_POSTCODE = r"(?:\d{5}(?:-\d{4})?|[A-Z]{1,2}\d[A-Z\d]?\s\d[A-Z]{2}|[A-Z]\d[A-Z]\s?\d[A-Z]\d)\b"
_TOWN = (
    rf"\.?{_BREAK}(?:{_WORD}{_BREAK}){{1,6}}?{_POSTCODE}"
    r"|(?:,\s[A-Z][a-z]{1,25}(?:\s[A-Z][a-z]{1,25})?){1,2}"
)
_ADDRESS = re.compile(rf"(?P<item>{_STREET}(?:{_TOWN})?)")
_ANY_FORM = re.compile(
    rf"(?P<item>(?=[^\n;(]{{0,40}}\d){_WORD}(?:,?\s(?:de\s|la\s)?{_WORD}){{1,11}})"
)
"""For one that is said to be a home, whatever its country."""
_HOME = re.compile(rf"{any_of('homes')}(?:\sis|\sof|\sat)?[\s:,]{{1,6}}", re.IGNORECASE)
_OF_A_PERSON = re.compile(
    r"(?:,?\s{1,3}(?:an\sindividual|of|at|with\san\saddress|whose\saddress\sis|address:)){0,3}"
    r",?\s{1,3}",
    re.IGNORECASE,
)
_NOTICE_TO_A_PERSON = re.compile(
    rf"\bto\s(?:the\s)?{any_of('personal_roles')}(?:,?\s(?:at|to))?\s?:[^\d:]{{1,80}}",
    re.IGNORECASE,
)
_AT_WORK = re.compile(r"(?:attn|attention|c/o)\W{1,4}\Z", re.IGNORECASE)


def addresses_in(text: str, people: Iterable[Item]) -> Iterator[Item]:
    """With the name over an address for notices, which nothing else marks."""
    for cue in _HOME.finditer(text):
        if found := _ADDRESS.match(text, cue.end()) or _ANY_FORM.match(text, cue.end()):
            yield item_at(Kind.ADDRESS, text, found.start(), found.end() - found[0].endswith("."))
    for cue in _NOTICE_TO_A_PERSON.finditer(text):
        if address := _ADDRESS.match(text, cue.end()):
            yield item_at(Kind.ADDRESS, text, *address.span())
            yield from name_before(text, cue.start() + len(cue[0].rstrip(", \t\r\n")))
    for person in people:
        start = person.span.start
        between = _OF_A_PERSON.match(text, person.span.end)
        address = between and _ADDRESS.match(text, between.end())
        if address and not _AT_WORK.search(text, max(0, start - 15), start):
            yield item_at(Kind.ADDRESS, text, *address.span())
