"""Dates as contracts write them. A date with a blank or redacted part has no value."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from veridict.documents.model import Span

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_UNITS = "first second third fourth fifth sixth seventh eighth ninth"
_TEENS = (
    "tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth "
    "nineteenth"
)
_UP_TO_THIRTY_ONE = [
    *f"{_UNITS} {_TEENS} twentieth".split(),
    *(f"twenty-{unit}" for unit in _UNITS.split()),
    *("thirtieth", "thirty-first"),
]
_ORDINALS = {word.replace("-", ""): day for day, word in enumerate(_UP_TO_THIRTY_ONE, start=1)}

# Words are matched as ASCII, as "ı" and "ſ" would otherwise pass for "i" and "s".
_MONTH = r"""(?a:january|february|march|april|may|june|july|august|september|october|november
    |december|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\.?)(?![a-z])"""
_DAY_IN_WORDS = "|".join(word.replace("-", r"[\s-]?") for word in reversed(_UP_TO_THIRTY_ONE))
# A raised "th" often comes out of a PDF with spaces before or inside it.
_DAY = rf"(?:\d\d?(?!\d)(?:\s?(?:s\s?t|n\s?d|r\s?d|t\s?h)\b\.?|°)?|(?a:{_DAY_IN_WORDS}))"
_YEAR = r"(?:19|20)\d\d(?!\d)"
_GAP = r"[\s_,.\[\]-]{0,12}"
_DATE = re.compile(
    rf"""
    (?<![^\W_])(?:
        (?P<day1>{_DAY})(?:\s*\({_DAY}\))?{_GAP}(?:day{_GAP})?(?:of{_GAP})?(?P<month1>{_MONTH})
            (?:{_GAP}(?:(?:of|in\s+the\s+year(?:\s+of)?|a\.d\.,?)\s+)?(?P<year1>{_YEAR})
              |-(?P<short_year1>\d\d)\b)
      | (?P<month2>{_MONTH}){_GAP}(?:the\s+)?(?P<day2>{_DAY}){_GAP}(?:of\s+)?(?P<year2>{_YEAR})
      | (?P<year3>{_YEAR})[-/.](?P<month3>\d\d?)[-/.](?P<day3>\d\d?)(?!\d)
      | (?<![\d./-])(?P<first>\d\d?)
            (?:\s?[/-]\s?|(?P<dotted>\.))(?P<second>\d\d?)(?(dotted)\.|\s?[/-]\s?)
            (?P<year4>{_YEAR}|(?(dotted)(?!)|\d\d(?![\d/-])))
    )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_BLANK = r"(?:[_*●•·X-]{2,20}|\[[^\]\n]{0,30}\]|[_●•])"
_INCOMPLETE = re.compile(
    rf"""
    (?:(?:{_BLANK}|{_DAY})\s*(?:th\s+)?)?\bday\s+of\s*(?:{_MONTH}|{_BLANK}|,)[\s,]*(?:{_YEAR})?
    | \b{_MONTH}[\s,]*(?:{_BLANK}[\s,]*)?(?:{_YEAR}|(?:19|20)\d?_+)
    | \b{_MONTH}\s+{_DAY}[\s,]*(?:19|20)?\d?{_BLANK}
    | {_BLANK}[\s,]*(?:{_YEAR}|(?:19|20)\d?(?:{_BLANK}))
    | (?<=as\sof\s){_BLANK} | (?<=dated\s){_BLANK} | (?<=as\sof\s),\s*{_YEAR}
    """,
    re.IGNORECASE | re.VERBOSE,
)
_NUMERIC = re.compile(r"(?<![\d./-])(\d\d?)[/.-](\d\d?)[/.-](?:19|20)\d\d(?!\d)")
_STATED_ORDER = re.compile(r"(dd[/.-]mm)[/.-]yy|mm[/.-]dd[/.-]yy", re.IGNORECASE)
_DAY_THEN_MONTH = re.compile(rf"\b\d\d?(?:st|nd|rd|th)?\s{_MONTH},?\s{_YEAR}", re.I | re.VERBOSE)
_MONTH_THEN_DAY = re.compile(rf"\b{_MONTH}\s\d\d?(?:st|nd|rd|th)?,?\s{_YEAR}", re.I | re.VERBOSE)
_BRITISH = re.compile(r"England|Scotland|United Kingdom|Australia|Ireland|£|€")
_CENTURY_PIVOT = 69


class Order(Enum):
    DAY_FIRST = auto()
    MONTH_FIRST = auto()


@dataclass(frozen=True, slots=True)
class DateMention:
    value: date | None
    """None if part of the date is blank or redacted, or there is no such day."""
    span: Span
    ambiguous: bool = False


class Calendar:
    """Reads the dates of one text, by the convention that the text itself shows."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._convention: tuple[Order, bool] | None = None

    def dates(self, start: int, end: int) -> list[DateMention]:
        """The complete and incomplete dates between two offsets, in order."""
        whole = [self._read(match) for match in _DATE.finditer(self.text, start, end)]
        return sorted([*whole, *self._incomplete(start, end, whole)], key=lambda d: d.span)

    def _incomplete(self, start: int, end: int, whole: list[DateMention]) -> Iterator[DateMention]:
        for match in _INCOMPLETE.finditer(self.text, start, end):
            span = Span(*match.span())
            if not any(span.overlaps(mention.span) for mention in whole):
                yield DateMention(None, span)

    def _read(self, match: re.Match[str]) -> DateMention:
        ambiguous = False
        if match["first"]:
            month, day = int(match["first"]), int(match["second"])
            if month > 12:
                month, day = day, month
            elif day <= 12 and day != month:
                self._convention = order, shown = self._convention or _convention(self.text)
                # Only countries that put the day first write dates with full stops.
                if order is Order.DAY_FIRST or (match["dotted"] and not shown):
                    month, day = day, month
                ambiguous = not shown
        else:
            month = _month(match["month1"] or match["month2"] or match["month3"])
            day = _day(match["day1"] or match["day2"] or match["day3"])
        years = match.group("year1", "short_year1", "year2", "year3", "year4")
        try:
            value = date(_year(next(filter(None, years))), month, day)
        except ValueError:
            value = None
        return DateMention(value, Span(*match.span()), ambiguous)


def _convention(text: str) -> tuple[Order, bool]:
    """The likelier order of day and month, and whether the text shows it or only hints at it."""
    if stated := _STATED_ORDER.search(text):
        return Order.DAY_FIRST if stated[1] else Order.MONTH_FIRST, True
    pairs = [(int(first), int(second)) for first, second in _NUMERIC.findall(text)]
    in_digits = (any(a > 12 >= b for a, b in pairs), any(b > 12 >= a for a, b in pairs))
    if in_digits[0] != in_digits[1]:
        return Order.DAY_FIRST if in_digits[0] else Order.MONTH_FIRST, True
    day_first, month_first = bool(_DAY_THEN_MONTH.search(text)), bool(_MONTH_THEN_DAY.search(text))
    if day_first == month_first:
        day_first = _BRITISH.search(text) is not None
    return Order.DAY_FIRST if day_first else Order.MONTH_FIRST, False


def _month(written: str) -> int:
    return int(written) if written.isdigit() else _MONTHS.index(written[:3].casefold()) + 1


def _day(written: str) -> int:
    digits = re.match(r"\d+", written)
    return int(digits[0]) if digits else _ORDINALS[re.sub(r"[\s-]", "", written.casefold())]


def _year(written: str) -> int:
    year = int(written)
    return year if year > 99 else year + (1900 if year >= _CENTURY_PIVOT else 2000)
