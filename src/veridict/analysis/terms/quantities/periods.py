"""Lengths of time."""

import re
from dataclasses import dataclass
from enum import StrEnum

from veridict.analysis.terms.patterns import pattern
from veridict.analysis.terms.quantities.numbers import (
    NUMBER,
    REDACTION,
    Figure,
    read_pair,
    tidy,
)


class Unit(StrEnum):
    DAYS = "days"
    BUSINESS_DAYS = "business_days"
    WEEKS = "weeks"
    MONTHS = "months"
    YEARS = "years"


_DAYS_IN = {Unit.DAYS: 1, Unit.BUSINESS_DAYS: 1, Unit.WEEKS: 7, Unit.MONTHS: 30, Unit.YEARS: 365}
_UNITS = {
    "day": (1, Unit.DAYS),
    "week": (1, Unit.WEEKS),
    "fortnight": (2, Unit.WEEKS),
    "month": (1, Unit.MONTHS),
    "quarter": (3, Unit.MONTHS),
    "year": (1, Unit.YEARS),
}
_ORDINAL_WORDS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_ORDINALS = {word: value for value, word in enumerate(_ORDINAL_WORDS.split(), start=1)}
_KIND = (
    "business|working|or more|or fewer|calendar|consecutive|full|clear|additional|further"
    "|successive|contract|natural|more|complete|whole|extra|subsequent"
)
_PERIOD = pattern(rf"""
    (?<![\w.,$@])(?:
        (?:\(?(?P<first>{NUMBER})\)?(?:[ -]?\( ?(?P<second>{NUMBER}) ?\))?|(?P<one>an?|another))
        [ ~-]{{0,3}}(?P<kind>(?:(?:{_KIND})[ -]){{0,2}})(?P<unit>{"|".join(_UNITS)})s?\b
            (?<!a quarter)
        |(?P<ordinal>{"|".join(_ORDINALS)}|\d\d?(?=st|nd|rd|th))(?:st|nd|rd|th)?
        (?: \(\w{{1,5}}\))?(?: year| annual)? anniversary
        |(?P<first_of_two>{NUMBER})(?: \(\d+\))?
            (?= (?:and|but|nor) (?:at most|not? more than) \S+(?: \(\d+\))? days)
        |(?P<nth>\d{{1,3}})(?:st|nd|rd|th) day
        |(?P<hidden>{REDACTION})(?! ?%)
    )
""")


@dataclass(frozen=True, slots=True)
class Period:
    figure: Figure
    unit: Unit | None
    """None when the unit is redacted along with the number."""
    start: int
    end: int

    @property
    def days(self) -> int | float | None:
        """A month counts as 30 days and a year as 365; business days are not converted."""
        if self.figure.value is None or self.unit is None:
            return None
        if self.unit is Unit.MONTHS and self.figure.value % 12 == 0:
            return tidy(self.figure.value / 12 * 365)
        return tidy(self.figure.value * _DAYS_IN[self.unit])

    @property
    def months(self) -> int | float | None:
        if self.figure.value is None or self.days is None:
            return None
        if self.unit is Unit.MONTHS:
            return tidy(self.figure.value)
        return tidy(self.days / 365 * 12 if self.days % 365 == 0 else round(self.days / 30, 1))

    @property
    def sure_in_days(self) -> bool:
        return not self.figure.doubtful and self.unit in (Unit.DAYS, Unit.WEEKS)

    @property
    def sure_in_months(self) -> bool:
        return not self.figure.doubtful and self.unit in (Unit.MONTHS, Unit.YEARS)

    @property
    def written(self) -> str | None:
        """In the contract's own unit, such as "6 months", for working out dates exactly."""
        if self.figure.value is None or self.unit is None:
            return None
        unit = self.unit.replace("_", " ")
        return f"{tidy(self.figure.value)} {unit[:-1] if self.figure.value == 1 else unit}"


def periods(text: str) -> list[Period]:
    """Every period in the text. A bare redaction is listed too, as it may hide one."""
    return [_period(match) for match in _PERIOD.finditer(text)]


def _period(match: re.Match[str]) -> Period:
    if match["hidden"]:
        return Period(Figure(None, doubtful=True), None, *match.span())
    if match["first_of_two"]:
        return Period(read_pair(match["first_of_two"], None), Unit.DAYS, *match.span())
    if match["nth"]:
        return Period(Figure(int(match["nth"])), Unit.DAYS, *match.span())
    if ordinal := match["ordinal"]:
        return Period(Figure(_ORDINALS.get(ordinal) or int(ordinal)), Unit.YEARS, *match.span())
    figure = Figure(1) if match["one"] else read_pair(match["first"], match["second"])
    times, unit = _UNITS[match["unit"]]
    if unit is Unit.DAYS and re.search("business|working", match["kind"]):
        unit = Unit.BUSINESS_DAYS
    if figure.value is not None:
        figure = Figure(figure.value * times, figure.doubtful)
    return Period(figure, unit, *match.span())
