"""The figures and places that a text states, which are all that a reply may give."""

from collections.abc import Iterator
from dataclasses import dataclass

from veridict.analysis.facts.places import find_places
from veridict.analysis.findings import TermValue
from veridict.analysis.terms.patterns import plain
from veridict.analysis.terms.quantities.money import DOLLAR, sums
from veridict.analysis.terms.quantities.numbers import percentages
from veridict.analysis.terms.quantities.periods import Period, Unit, periods
from veridict.documents.model import Span
from veridict.panel.terms.questions import Kind

_TIMES = (Kind.DAYS, Kind.MONTHS, Kind.LENGTH, Kind.PERIOD)
STATED = frozenset({*_TIMES, Kind.AMOUNT, Kind.PERCENT, Kind.CURRENCY, Kind.PLACE})
"""The kinds of term whose value must stand in the text."""


@dataclass(frozen=True, slots=True)
class Mention:
    value: TermValue
    doubtful: bool = False
    """It can be read in two ways, as "sixty (90)" can."""
    exact: bool = True
    """False for a conversion that a calendar could upset, such as months to days."""
    also: tuple[TermValue, ...] = ()
    """The same mention as other terms would hold it."""


def mentions(kind: Kind, text: str) -> Iterator[Mention]:
    lowered = plain(text).lower()
    if kind in _TIMES:
        yield from (_time(kind, period) for period in periods(lowered) if period.unit)
    elif kind is Kind.AMOUNT:
        yield from (Mention(m.figure.number, m.figure.doubtful) for m in sums(lowered))
    elif kind is Kind.PERCENT:
        yield from (Mention(p.figure.number, p.figure.doubtful) for p in percentages(lowered))
    elif kind is Kind.CURRENCY:
        yield from (Mention(m.currency, m.currency == DOLLAR) for m in sums(lowered))
    elif kind is Kind.PLACE:
        yield from (Mention(m.place.name) for m in find_places(text, Span(0, len(text))))


def _time(kind: Kind, period: Period) -> Mention:
    in_months = period.unit in (Unit.MONTHS, Unit.YEARS)
    length = period.months if in_months else period.days
    readings: dict[Kind, tuple[TermValue, bool]] = {
        Kind.DAYS: (period.days, period.sure_in_days),
        Kind.MONTHS: (period.months, period.sure_in_months),
        Kind.LENGTH: (length, True),
        Kind.PERIOD: (period.written, True),
    }
    value, exact = readings[kind]
    return Mention(value, period.figure.doubtful, exact, (length, period.written))
