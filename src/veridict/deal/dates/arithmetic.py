"""Counting on the calendar. Business days skip weekends, and know of no holidays."""

import re
from calendar import SATURDAY, monthrange
from datetime import date, timedelta

from veridict.analysis.particulars.durations.records import Length
from veridict.analysis.terms.quantities.periods import Unit

ONE_DAY = timedelta(days=1)
MONTHS_IN = {Unit.MONTHS: 1, Unit.YEARS: 12}

_LENGTH = re.compile(r"(\d{1,5}) (business day|day|week|month|year)s?")
_MONTHS = "January February March April May June July August September October November December"


def written(day: date) -> str:
    """In English, whatever the machine's locale."""
    return f"{day.day} {_MONTHS.split()[day.month - 1]} {day.year}"


def parse_length(text: object) -> Length | None:
    """From a term such as "60 days"."""
    found = _LENGTH.fullmatch(text) if isinstance(text, str) else None
    return Length(int(found[1]), Unit(found[2].replace(" ", "_") + "s")) if found else None


def shift(day: date, length: Length, times: int = 1) -> date:
    """A month that is too short gives its last day. Raises `OverflowError` off the calendar."""
    count = length.count * times
    if length.unit in MONTHS_IN:
        year, month = divmod(day.year * 12 + day.month - 1 + count * MONTHS_IN[length.unit], 12)
        if not date.min.year <= year <= date.max.year:
            raise OverflowError("date value out of range")
        return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))
    if length.unit is Unit.BUSINESS_DAYS:
        return _shift_weekdays(day, count)
    return day + timedelta(days=count * 7 if length.unit is Unit.WEEKS else count)


def last_day(first: date, length: Length, times: int = 1) -> date:
    """Of a term that counts its first day: a year from 1 March ends with February."""
    after = shift(first, length, times)
    cut_short = length.unit in MONTHS_IN and after.day < first.day
    return after if cut_short else after - ONE_DAY


def terms_to_reach(first: date, length: Length, day: date) -> int:
    """The fewest terms, end to end from `first`, whose last day is not before `day`."""
    longest = (shift(first, length) - first).days + 4
    times = max(0, (day - first).days // longest)
    while last_day(first, length, times) < day:
        times += 1
    return times


def last_weekday(day: date) -> date:
    """The day itself, or the Friday before a weekend."""
    return day - timedelta(days=max(0, day.weekday() - SATURDAY + 1))


def _shift_weekdays(day: date, count: int) -> date:
    step = ONE_DAY if count > 0 else -ONE_DAY
    weeks = max(0, abs(count) - 1) // 5
    day += step * 7 * weeks
    for _ in range(abs(count) - 5 * weeks):
        day += step
        while day.weekday() >= SATURDAY:
            day += step
    return day
