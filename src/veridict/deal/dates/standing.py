"""Where a contract stands on a given day, and whether that is sure."""

from dataclasses import dataclass
from datetime import date

from veridict.analysis.particulars.durations.records import Limit
from veridict.deal.dates.afterlife import doubt_end, doubt_papers, doubt_renewal
from veridict.deal.dates.arithmetic import written
from veridict.deal.dates.early_ends import EarlyEnd, early_end
from veridict.deal.dates.history import base_of, reckon
from veridict.deal.dates.reckoning import Reckoning, Sway
from veridict.deal.dates.renewals import Renewal, renewal_of
from veridict.deal.room import Room
from veridict.results.dates import Life, Term
from veridict.results.families import Family

_A_YEAR = 366


@dataclass(frozen=True, slots=True)
class Standing:
    term: Term
    reckoning: Reckoning
    renewal: Renewal | None
    """None once the contract can renew no more."""
    terminates: bool
    runs_on: bool
    """Past its expiry, with no new term of a known length."""

    @property
    def sure_of_day(self) -> bool:
        return not self.reckoning.doubted(Sway.ANY, Sway.LONGER, Sway.MONTHS)


def standing(family: Family, room: Room, as_of: date) -> Standing:
    renewal = renewal_of(family, room)
    reckoning = reckon(family, room, renewal)
    early = early_end(family, room, reckoning, renewal)
    runs_on = False
    if early and early.day:
        reckoning.expiry, renewal = early.day, None
    elif renewal and renewal.automatic and renewal.length:
        renewal = _renew(reckoning, renewal, family, room, as_of)
    elif not (runs_on := _run_on(reckoning, family, room, renewal, as_of)):
        doubt_renewal(reckoning, family, room, renewal)
    doubt_papers(reckoning, family, room)
    status = _status(reckoning, early, as_of)
    over = status in (Life.EXPIRED, Life.TERMINATED)
    if over and reckoning.expiry:
        doubt_end(reckoning, family, room, reckoning.expiry, early)
        why = "Counted from the day after its start, it has one day left."
        counted = reckoning.limit is Limit.PERIOD and not early
        reckoning.doubt(Sway.REVIVE, why, when=counted and (as_of - reckoning.expiry).days == 1)
    renews = bool(renewal and renewal.automatic and reckoning.limit is not Limit.NONE)
    doubts = [why for why, sway in reckoning.doubts.items() if over or sway is not Sway.REVIVE]
    term = Term(
        status=status,
        settled=_is_settled(status, reckoning, as_of, renews=renews and not early),
        start=reckoning.start,
        initial=str(reckoning.initial) if reckoning.initial else None,
        expiry=reckoning.expiry,
        renews=renews,
        calculation=" ".join([*reckoning.steps, *(["To check:", *doubts] if doubts else [])]),
        evidence=tuple(reckoning.evidence),
    )
    terminates = bool(early and early.day and not early.at_expiry)
    return Standing(term, reckoning, renewal, terminates, runs_on)


def _renew(
    reckoning: Reckoning, renewal: Renewal, family: Family, room: Room, as_of: date
) -> Renewal | None:
    if reckoning.limit in (None, Limit.NONE) and not reckoning.expiry:
        return renewal
    reckoning.rely_on(*renewal.cell.evidence[:1])
    if reckoning.expiry is None or not (times := renewal.times_by(reckoning.expiry, as_of)):
        return renewal
    reckoning.expiry = renewal.expiry_at(reckoning.expiry, as_of)
    often = {1: "once", 2: "twice"}.get(times, f"{times} times")
    reckoning.steps.append(
        f"If no notice was given, it has renewed {often} for {renewal.length}, "
        f"to {written(reckoning.expiry)}."
    )
    unsure = not renewal.cell.settled or renewal.is_open("automatic")
    reckoning.doubt(Sway.ANY, "Whether it renews by itself is not settled.", when=unsure)
    first = room.papers[base_of(family).path].file.provisions.get("renewal_term")
    months = renewal.cell.terms.get("renewal_months")
    changed = first and not renewal.cell.mark and first.terms.get("renewal_months") != months
    why = "The length of a renewal is open, or has changed."
    reckoning.doubt(Sway.MONTHS, why, when=changed or renewal.is_open("renewal_months"))
    if times != renewal.most:
        return renewal
    reckoning.doubt(Sway.LONGER, "That is read as the last renewal that the contract allows.")
    return None


def _run_on(
    reckoning: Reckoning, family: Family, room: Room, renewal: Renewal | None, as_of: date
) -> bool:
    """Whether it carries on after its term, with no new term of a known length."""
    paper = room.papers[base_of(family).path]
    words = paper.particulars.duration.until_terminated
    if reckoning.expiry is None or not (words or (renewal and renewal.automatic)):
        return False
    reckoning.cite(paper, words)
    reckoning.rely_on(*renewal.cell.evidence[:1] if renewal else ())
    if words:
        reckoning.steps.append("After that it runs until it is terminated.")
    else:
        reckoning.steps.append("It then renews, for a time that could not be read.")
    if reckoning.expiry < as_of:
        reckoning.doubt(Sway.ANY, "Whether it has renewed is not settled.", when=not words)
        reckoning.limit, reckoning.expiry = Limit.NONE if words else Limit.PERIOD, None
    return True


def _status(reckoning: Reckoning, early: EarlyEnd | None, as_of: date) -> Life:
    if reckoning.expiry and reckoning.expiry < as_of:
        return Life.TERMINATED if early and early.day and not early.at_expiry else Life.EXPIRED
    if reckoning.start and reckoning.start > as_of:
        return Life.NOT_STARTED
    if reckoning.expiry or (reckoning.limit is Limit.NONE and not early):
        return Life.IN_FORCE
    return Life.UNKNOWN


def _is_settled(status: Life, reckoning: Reckoning, as_of: date, *, renews: bool) -> bool:
    if status is Life.UNKNOWN or reckoning.doubted(Sway.ANY):
        return False
    edges = (reckoning.start, None if renews else reckoning.expiry)
    if reckoning.doubted(Sway.MONTHS) and any(abs((e - as_of).days) <= _A_YEAR for e in edges if e):
        return False
    over = status in (Life.EXPIRED, Life.TERMINATED)
    return not (over and reckoning.doubted(Sway.LONGER, Sway.REVIVE))
