"""The periods, sums, shares, dates and places in a stretch of text."""

from dataclasses import dataclass
from enum import Enum, auto

from veridict.analysis.facts.dates import Calendar
from veridict.analysis.facts.places import find_places
from veridict.analysis.particulars.edits.wording import fold
from veridict.analysis.terms.quantities.money import sums
from veridict.analysis.terms.quantities.numbers import percentages
from veridict.analysis.terms.quantities.periods import periods
from veridict.documents.model import Span


class Measure(Enum):
    DATE = auto()
    MONEY = auto()
    PERCENT = auto()
    PERIOD = auto()
    PLACE = auto()


@dataclass(frozen=True, slots=True)
class Value:
    span: Span
    measure: Measure
    amount: object
    """Equal for two ways of writing one value."""


def values_in(text: str, span: Span) -> list[Value]:
    """In the order of the text."""
    written = text[span.start : span.end]
    folded = fold(written)
    dates = Calendar(written).dates(0, len(written))
    places = find_places(written, Span(0, len(written)))
    found: list[tuple[int, int, Measure, object]] = [
        *((d.span.start, d.span.end, Measure.DATE, d.value) for d in dates),
        *((m.start, m.end, Measure.MONEY, m.figure.value) for m in sums(folded)),
        *((p.start, p.end, Measure.PERCENT, p.figure.value) for p in percentages(folded)),
        *((p.start, p.end, Measure.PERIOD, p.days) for p in periods(folded)),
        *((p.span.start, p.span.end, Measure.PLACE, p.place.name) for p in places),
    ]
    values = []
    for start, end, measure, amount in sorted(found, key=lambda value: value[0]):
        # A sum in words and digits is matched without its closing bracket.
        end += folded.count("(", start, end) > folded.count(")", start, end)
        values.append(Value(Span(span.start + start, span.start + end), measure, amount))
    return values
