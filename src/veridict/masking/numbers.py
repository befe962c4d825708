"""Personal data with a form of its own: emails, phones, ids, cards, accounts and birth dates.

A number counts if its form is telling, if its checksum holds, or if a label says what it is.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, cycle

from veridict.masking.cues import any_of
from veridict.masking.items import Item, Kind, item_at, matched

_DASH = r"\-\u2010-\u2015"
_GAP = rf"[ \xa0{_DASH}]"
_OPEN, _SHUT = rf"(?<![\w$€£/{_DASH}])(?<!\d[.,])", rf"(?![\w/]|[.,{_DASH}]\d)"
_IS = r"(?:[\s.:#()]|\b(?:numbers?|nos?|num|is|was|of|on|card|at)\b){0,12}+"
"""What stands between a label and its value."""
_PAUSE = rf"(?:[ \xa0]?+[.()/{_DASH}]{{0,2}}+(?<![ \xa0])[ \xa0]?|[ \xa0])"
_EXTENSION = r"(?:,? ?(?:ext\.?|x) ?\d{1,5})?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = (
    rf"\d{{1,4}}[./{_DASH}]\d\d?[./{_DASH}]\d{{2,4}}|{_MONTH}\s{_DAY},?\s\d{{4}}"
    rf"|(?:the\s)?{_DAY}[\s-](?:(?:day\s)?of\s)?{_MONTH},?[\s-]\d{{2,4}}"
)


def _bare(form: str) -> re.Pattern[str]:
    return re.compile(rf"{_OPEN}(?P<item>{form}){_SHUT}")


def _labelled(labels: str, form: str) -> re.Pattern[str]:
    return re.compile(rf"{any_of(labels)}{_IS}(?P<item>{form}){_SHUT}", re.IGNORECASE)


_FORMS = (
    (
        Kind.EMAIL,
        re.compile(
            r"(?<![\w.+%-])(?P<item>\w[\w.+%'’-]{0,63}+@(?:[\w-]{1,63}+\.){1,8}[^\W\d_]{2,24})"
        ),
    ),
    (Kind.BIRTH_DATE, _labelled("births", _DATE)),
    (Kind.NATIONAL_ID, _bare(rf"\d{{3}}[{_DASH}]\d\d[{_DASH}]\d{{4}}")),
    (Kind.NATIONAL_ID, _bare(r"[A-CEGHJ-PR-TW-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]")),
    (Kind.NATIONAL_ID, _labelled("national_ids", rf"[a-z]{{0,3}}\d(?:{_GAP}?\d){{5,17}}[a-z]?")),
    (Kind.BANK, _labelled("accounts", rf"\d(?:{_GAP}?\d){{5,29}}")),
    (
        Kind.PHONE,
        _bare(
            rf"(?:\+?1[ .{_DASH}]?)?(?:\([2-9]\d\d\)[\s{_DASH}]{{0,2}}|[2-9]\d\d[.{_DASH}/] ?)"
            rf"\d{{3}}[ .{_DASH}] ?\d{{4}}{_EXTENSION}"
        ),
    ),
    (Kind.PHONE, _bare(rf"\+ ?\(?[1-9](?:{_PAUSE}\d){{7,14}}{_EXTENSION}")),
    (
        Kind.PHONE,
        _labelled("phones", rf"\+?\d(?:{_PAUSE}\d){{6,14}}{_EXTENSION}"),
    ),
)
_CARD = _bare(rf"[2-6]\d{{3}}(?:\d{{9,15}}|(?:{_GAP}\d{{4}}){{3}}|{_GAP}\d{{6}}{_GAP}\d{{4,5}})")
_ISSUED = re.compile(r"[46]\d{15,18}|(?:5\d|2[2-7]|35)\d{14}|3[47]\d{13}|3[068]\d{12}")
_ROUTING = _labelled("routings", rf"\d(?:{_GAP}?\d){{8}}")
_IBAN = re.compile(r"\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b")
_SHORTEST_IBAN = 15


def numbers_in(text: str) -> Iterator[Item]:
    for kind, pattern in _FORMS:
        yield from (_with_bracket(item, text) for item in matched(kind, pattern, text))
    yield from (item for item in matched(Kind.CARD, _CARD, text) if _is_card(item.words))
    yield from (item for item in matched(Kind.BANK, _ROUTING, text) if _is_routing(item.words))
    yield from _ibans(text)


def _with_bracket(item: Item, text: str) -> Item:
    """A label takes the bracket that opens an area code."""
    start, end = item.span.start, item.span.end
    is_cut = text[start - 1 : start] == "(" and item.words.count(")") > item.words.count("(")
    return item_at(item.kind, text, start - is_cut, end)


def _digits(number: str) -> list[int]:
    return [int(digit) for digit in number if digit.isdecimal()]


def _is_card(number: str) -> bool:
    """One number in ten passes Luhn's check by chance, so an issuer must use its range as well."""
    digits = _digits(number)
    weighted = zip(reversed(digits), cycle((1, 2)))
    passes = sum(sum(divmod(digit * weight, 10)) for digit, weight in weighted) % 10 == 0
    return passes and bool(_ISSUED.fullmatch("".join(map(str, digits))))


def _is_routing(number: str) -> bool:
    weighted = zip(_digits(number), cycle((3, 7, 1)))
    return sum(digit * weight for digit, weight in weighted) % 10 == 0


def _ibans(text: str) -> Iterator[Item]:
    """A word in capitals that follows one can look like its last group."""
    for match in _IBAN.finditer(text):
        ends = accumulate(len(group) + 1 for group in match[0].split(" "))
        for end in reversed(list(ends)):
            code = match[0][: end - 1].replace(" ", "")
            number = "".join(str(int(sign, 36)) for sign in code[4:] + code[:4])
            if len(code) >= _SHORTEST_IBAN and int(number) % 97 == 1:
                yield item_at(Kind.BANK, text, match.start(), match.start() + end - 1)
                break
