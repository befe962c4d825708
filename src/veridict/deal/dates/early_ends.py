"""A later letter or agreement that ends the contract, or stops its renewal."""

from dataclasses import dataclass
from datetime import date

from veridict.analysis.particulars.durations.records import Termination
from veridict.analysis.particulars.instruments.records import Kind, Signing
from veridict.deal.dates.arithmetic import shift, written
from veridict.deal.dates.history import base_of, later_members
from veridict.deal.dates.reckoning import Reckoning, Sway
from veridict.deal.dates.renewals import Renewal
from veridict.deal.room import Room
from veridict.results.families import Family, Member

_ANY_CONTRACT = {"agreement", "contract", "original", "existing", "above", "said", "msa"}
_NOT_FINAL = (Signing.DRAFT, Signing.UNSIGNED, Signing.PARTLY_SIGNED)
_TIME_IN_THE_POST = 7


@dataclass(frozen=True, slots=True)
class EarlyEnd:
    day: date | None
    at_expiry: bool
    member: Member


def early_end(
    family: Family, room: Room, reckoning: Reckoning, renewal: Renewal | None
) -> EarlyEnd | None:
    """The last one given, which the reckoning then shows."""
    for member in reversed(list(later_members(family))):
        paper = room.papers[member.path]
        words = paper.particulars.duration.termination
        if words is None:
            why = f"{member.label} may end the contract, in words that could not be read."
            reckoning.doubt(Sway.ANY, why, when="terminat" in member.label.lower())
        elif _is_about(words, family):
            reckoning.cite(paper, words.passage)
            if words.at_expiry:
                day = _stop_renewal(words, member, reckoning, renewal)
            else:
                day = _terminate(words, member, reckoning)
            _doubt(words, member, reckoning)
            return EarlyEnd(day, words.at_expiry, member)
    return None


def _is_about(words: Termination, family: Family) -> bool:
    title = f"{family.title} {base_of(family).label}".lower()
    return all(word in _ANY_CONTRACT or word in title for word in words.subject.split())


def _terminate(words: Termination, member: Member, reckoning: Reckoning) -> date | None:
    if words.day and (day := words.day.value):
        reckoning.doubts.clear()
        reckoning.doubt_day(words.day)
        reckoning.steps.append(f"{member.label} terminates it on {written(day)}.")
        return day
    if words.after and member.date:
        day = shift(member.date, words.after)
        reckoning.doubts.clear()
        reckoning.doubt(Sway.MONTHS, "The period may run from the day the notice was received.")
        reckoning.steps.append(
            f"{member.label} terminates it {words.after} after {written(member.date)}, "
            f"on {written(day)}."
        )
        return day
    reckoning.doubt(Sway.ANY, f"{member.label} terminates it, on a day that cannot be computed.")
    return None


def _stop_renewal(
    words: Termination, member: Member, reckoning: Reckoning, renewal: Renewal | None
) -> date | None:
    if reckoning.expiry is None or member.date is None:
        reckoning.doubt(Sway.ANY, f"{member.label} stops a renewal whose date is not known.")
        return words.day.value if words.day else None
    day = renewal.expiry_at(reckoning.expiry, member.date) if renewal else reckoning.expiry
    reckoning.steps.append(
        f"{member.label}, of {written(member.date)}, stops the renewal of the term that ends on "
        f"{written(day)}."
    )
    if renewal and renewal.notice:
        deadline = shift(day, renewal.notice, -1)
        why = f"That notice was due by {written(deadline)}, and may have come too late."
        reckoning.doubt(Sway.LONGER, why, when=(deadline - member.date).days < _TIME_IN_THE_POST)
    if words.day and (stated := words.day.value):
        why = f"The notice itself gives {written(stated)}."
        reckoning.doubt(Sway.ANY, why, when=abs((stated - day).days) > 1)
    return day


def _doubt(words: Termination, member: Member, reckoning: Reckoning) -> None:
    label = member.label
    reckoning.doubt(Sway.ANY, f"{label} is conditional, or partial.", when=words.conditional)
    reckoning.doubt(Sway.ANY, f"{label} may not belong here.", when=not member.certain)
    reckoning.doubt(Sway.ANY, f"{label} is not fully signed.", when=member.signing in _NOT_FINAL)
    in_passing = member.kind is not Kind.NOTICE and "terminat" not in label.lower()
    reckoning.doubt(Sway.ANY, f"{label} may only restate a term.", when=in_passing)
