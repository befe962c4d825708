"""Follows a family's term from its agreement through each amendment."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from veridict.analysis.particulars.durations.records import Day, Duration, Ending, Limit
from veridict.analysis.particulars.instruments.records import Kind
from veridict.deal.dates.arithmetic import ONE_DAY, last_day, written
from veridict.deal.dates.reckoning import Reckoning, Sway, end_of
from veridict.deal.dates.renewals import Renewal
from veridict.deal.room import Paper, Room
from veridict.results.families import Family, Member

WHOLE = (Kind.AGREEMENT, Kind.RESTATEMENT)


def base_of(family: Family) -> Member:
    """The latest whole text or, in a family that lacks one, its first paper."""
    binding = [member for member in family.members if member.binding] or family.members
    restated = (member for member in reversed(binding) if member.kind is Kind.RESTATEMENT)
    return next(restated, binding[0])


def later_members(family: Family) -> Iterator[Member]:
    """Those that act on the agreement itself, and not on an order under it."""
    base = base_of(family)
    orders = {m.path for m in family.members if m.kind is Kind.ORDER and m is not base}
    for member in family.members[family.members.index(base) + 1 :]:
        if member.binding and member.path not in orders and member.parent not in orders:
            yield member


def reckon(family: Family, room: Room, renewal: Renewal | None) -> Reckoning:
    """The term as last agreed, before any automatic renewal."""
    reckoning = _as_signed(room.papers[base_of(family).path])
    for member in later_members(family):
        _amend(reckoning, member, room.papers[member.path], renewal)
    if reckoning.limit is None:
        reckoning.steps.append("No statement of the term was found.")
    return reckoning


def _as_signed(paper: Paper) -> Reckoning:
    duration = paper.particulars.duration
    reckoning = Reckoning(start=duration.start.value if duration.start else None)
    # An amendment that stands without its agreement still shows how far it ran.
    usable = [e for e in duration.endings if not e.replaces and (e.last_day or not e.extends)]
    if not usable:
        return reckoning
    ending, *rivals = usable
    since = ending.since
    reckoning.initial = ending.length
    reckoning.start = since.value if since and since.value else reckoning.start
    reckoning.end_by(ending, since)
    reckoning.cite(paper, ending.passage, ending.last_day.passage if ending.last_day else None)
    reckoning.cite(paper, since.passage if since and ending.limit is Limit.PERIOD else None)
    reckoning.doubt(Sway.LONGER, "The term is taken from an attachment.", when=ending.attached)
    for rival in rivals:
        _weigh(reckoning, rival, paper)
    return reckoning


def _weigh(reckoning: Reckoning, rival: Ending, paper: Paper) -> None:
    end, expiry = end_of(rival, rival.since), reckoning.expiry
    if end and expiry and abs(end - expiry) <= ONE_DAY:
        return
    if end or expiry:
        sway = Sway.LONGER if expiry and (end is None or end > expiry) else Sway.ANY
        given = f"an end on {written(end)}" if end else "another end"
        reckoning.doubt(sway, f"Other words give {given}.")
        reckoning.cite(paper, rival.passage)


def _amend(reckoning: Reckoning, member: Member, paper: Paper, renewal: Renewal | None) -> None:
    duration, current = paper.particulars.duration, reckoning.expiry
    if current and renewal and member.date:
        current = renewal.expiry_at(current, member.date)
    known = {reckoning.expiry, current} - {None}
    stated = [e for e in duration.endings if e.replaces is None or e.replaces in known]
    news = [e for e in stated if end_of(e, _since(e, reckoning)) not in known]
    changes = [e for e in news if e.extends or (member.kind is Kind.AMENDMENT and not e.of_itself)]
    if not changes:
        touches = duration.touches_term or _cites_term(duration, reckoning)
        if news or (touches and not (stated or duration.termination)):
            _doubt_unread(reckoning, member, paper, renewal)
        return
    change = max(changes, key=lambda ending: (ending.extends, ending.last_day is not None))
    reckoning.cite(paper, change.passage)
    reckoning.steps.append(f"{member.label} {'extends' if change.extends else 'changes'} the term.")
    if change.extends and change.length and not change.since:
        _add(reckoning, change, current, renewal)
    else:
        since = _since(change, reckoning)
        if change.last_day:
            reckoning.doubts.clear()
        reckoning.end_by(change, since)
        why = f"The new term may run from the date of {member.label}."
        reckoning.doubt(Sway.LONGER, why, when=since is not change.since and not change.last_day)
    others = {end_of(e, _since(e, reckoning)) for e in changes} - {None, reckoning.expiry}
    reckoning.doubt(Sway.ANY, f"{member.label} gives more than one end.", when=others)
    reckoning.doubt(Sway.ANY, f"{member.label} may not belong here.", when=not member.certain)


def _cites_term(duration: Duration, reckoning: Reckoning) -> bool:
    sections = [evidence.section for evidence in reckoning.evidence[:1] if evidence.section]
    return any(re.match(rf"{re.escape(n)}\b", s) for n in duration.sections for s in sections)


def _since(ending: Ending, reckoning: Reckoning) -> Day | None:
    """In wording that an amendment puts into the agreement, the start is the agreement's."""
    if ending.since and ending.since.own and not ending.extends:
        return replace(ending.since, value=reckoning.start, name="the agreement's start")
    return ending.since


def _add(
    reckoning: Reckoning, change: Ending, current: date | None, renewal: Renewal | None
) -> None:
    if current is None or change.length is None:
        reckoning.steps.append(f"It adds {change.length} to an end that is not known.")
        return
    reckoning.expiry = last_day(current + ONE_DAY, change.length)
    reckoning.steps.append(
        f"{change.length} after {written(current)} ends on {written(reckoning.expiry)}."
    )
    reckoning.doubt(Sway.ANY, "The length of the extension is unclear.", when=change.unclear_length)
    why = "The extension may be in place of an automatic renewal, or on top of one."
    reckoning.doubt(Sway.MONTHS, why, when=renewal and renewal.automatic)


def _doubt_unread(
    reckoning: Reckoning, member: Member, paper: Paper, renewal: Renewal | None
) -> None:
    duration = paper.particulars.duration
    sets_renewal = renewal and any(e.path == member.path for e in renewal.cell.evidence)
    if duration.endings or not sets_renewal:
        reckoning.doubt(Sway.LONGER, f"{member.label} speaks of the term, and may change it.")
        reckoning.cite(paper, duration.touches_term)
