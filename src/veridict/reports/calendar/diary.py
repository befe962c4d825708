"""Every key date of a review, in order and in words."""

from dataclasses import dataclass
from datetime import date

from veridict.analysis.particulars.durations.records import Length
from veridict.analysis.terms.quantities.periods import Unit
from veridict.deal.dates.arithmetic import shift
from veridict.deal.names import company_key
from veridict.reports.wording import citation, counted
from veridict.results.cells import Evidence
from veridict.results.dates import Event, KeyDate, Life, NoticeTerms
from veridict.results.families import Family
from veridict.results.review import Review

EVENTS = {
    Event.EXPIRY: "Expiry",
    Event.RENEWAL: "Automatic renewal",
    Event.NOTICE_DEADLINE: "Last day to stop renewal",
    Event.OPTION_DEADLINE: "Last day to use the option",
    Event.TERMINATION: "Termination",
}
LIVES = {
    Life.IN_FORCE: "In force",
    Life.EXPIRED: "Expired",
    Life.TERMINATED: "Terminated",
    Life.NOT_STARTED: "Not started",
    Life.UNKNOWN: "Unknown",
}
PAST = "Already past"
BEFORE_SIGNING = "Before signing"
BEFORE_CLOSING = "Before closing"

_A_YEAR = Length(12, Unit.MONTHS)


@dataclass(frozen=True, slots=True)
class Appointment:
    family: Family
    key: KeyDate
    timing: str | None
    """Where it falls in the deal's timetable. None if it has no date."""

    @property
    def actors(self) -> str:
        names = {party.role: party.name for party in self.family.parties}
        return " or ".join(names.get(actor, actor) for actor in self.key.actors)


def diary(review: Review) -> list[Appointment]:
    """What lies ahead, then what cannot be computed, then what is past."""
    found = [
        Appointment(family, key, _timing(key.date, review) if key.date else None)
        for family in review.families
        for key in family.dates
    ]
    return sorted(found, key=lambda entry: (entry.timing == PAST, entry.key.date or date.max))


def counterparty(family: Family, review: Review) -> str:
    """All the parties, where the target's side is not known."""
    others = family.deal.sides.counterparties if family.deal else ()
    target = set(map(company_key, review.likely_target))
    names = [party.name for party in family.parties if company_key(party.name) not in target]
    return "; ".join(others or names)


def source(evidence: Evidence) -> str:
    return ", ".join(filter(None, (evidence.path, citation(evidence.section, evidence.page))))


def receipt(terms: KeyDate | NoticeTerms) -> str | None:
    unit = "business day" if terms.receipt_in_business_days else "day"
    return counted(terms.receipt_days, unit) if terms.receipt_days else None


def _timing(day: date, review: Review) -> str:
    profile = review.deal.profile if review.deal else None
    if review.as_of and day < review.as_of:
        return PAST
    if profile and profile.signing and day < profile.signing:
        return BEFORE_SIGNING
    if profile and profile.closing:
        if day <= profile.closing:
            return BEFORE_CLOSING
        soon = day <= shift(profile.closing, _A_YEAR)
        return "Within 12 months after closing" if soon else "Later"
    return "Within 12 months" if review.as_of and day <= shift(review.as_of, _A_YEAR) else "Later"
