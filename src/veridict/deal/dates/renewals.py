"""The renewal terms in force, and the term that they have reached by a given day."""

from dataclasses import dataclass
from datetime import date

from veridict.analysis.findings import State
from veridict.analysis.particulars.durations.records import Length
from veridict.analysis.particulars.durations.running_on import most_renewals
from veridict.analysis.terms.quantities.periods import Unit
from veridict.deal.dates.arithmetic import ONE_DAY, last_day, parse_length, terms_to_reach
from veridict.deal.room import Room
from veridict.documents.model import Span
from veridict.results.cells import Cell
from veridict.results.families import Family


@dataclass(frozen=True, slots=True)
class Renewal:
    cell: Cell
    automatic: bool
    by_agreement: bool
    length: Length | None
    most: int | None
    """How many times it can renew, if there is a limit."""
    notice: Length | None
    earliest_notice: Length | None
    actors: tuple[str, ...]

    def is_open(self, *terms: str) -> bool:
        return any(term in self.cell.open_terms for term in terms)

    def times_by(self, expiry: date, day: date) -> int:
        """How often a term that ends on `expiry` has renewed by `day`."""
        if not (self.automatic and self.length) or day <= expiry:
            return 0
        times = terms_to_reach(expiry + ONE_DAY, self.length, day)
        return min(times, self.most or times)

    def expiry_at(self, expiry: date, day: date) -> date:
        # Counting from the first renewal keeps a month's end from drifting.
        times = self.times_by(expiry, day)
        return last_day(expiry + ONE_DAY, self.length, times) if self.length and times else expiry


def renewal_of(family: Family, room: Room) -> Renewal | None:
    cell = family.provisions.get("renewal_term")
    if cell is None or cell.state is not State.FOUND or _is_mere_term(cell, room):
        return None
    terms = cell.terms
    months, actors = terms.get("renewal_months"), terms.get("notice_by")
    return Renewal(
        cell,
        automatic=terms.get("automatic") is True,
        by_agreement=terms.get("by_agreement") is True,
        length=_length(months) if isinstance(months, int | float) and months > 0 else None,
        most=most_renewals(cell.evidence[0].quote) if cell.evidence else None,
        notice=_notice(cell),
        earliest_notice=parse_length(terms.get("earliest_notice_period")),
        actors=actors if isinstance(actors, tuple) else (),
    )


def _is_mere_term(cell: Cell, room: Room) -> bool:
    """The jury may take a term for a renewal, where no words at all suggest one."""
    if cell.settled or "automatic" not in cell.open_terms or not cell.evidence:
        return False
    quote = cell.evidence[0]
    duration = room.papers[quote.path].particulars.duration
    span = Span(quote.start, quote.end)
    return not duration.runs_on and any(e.passage.span.overlaps(span) for e in duration.endings)


def _length(months: float) -> Length:
    if months % 1:
        return Length(max(1, round(months * 30)), Unit.DAYS)
    return Length(int(months), Unit.MONTHS)


def _notice(cell: Cell) -> Length | None:
    """A lawyer or a model may have changed the count of days alone, and it then prevails."""
    period, days = parse_length(cell.terms.get("notice_period")), cell.terms.get("notice_days")
    if isinstance(days, int | float) and (period is None or period.unit is Unit.DAYS):
        return Length(round(days), Unit.DAYS)
    return period
