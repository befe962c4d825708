"""The key dates and the days for sending, from a month ago to a year after closing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from veridict.reports import wording
from veridict.reports.calendar.diary import EVENTS, PAST, diary
from veridict.reports.glance.mentions import Mentions
from veridict.reports.glance.records import Calendar, Entry, Lane, Tick
from veridict.reports.outcomes import ACTIONS, TRIGGERED
from veridict.results.cells import Evidence
from veridict.results.dates import Event
from veridict.results.families import Family
from veridict.results.review import Review

_DAYS_BEFORE, _DAYS_AFTER, _MOST_DAYS_TO_CLOSING = 31, 366, 731
_ENTRIES = 60
_MENTIONS = 3
_LANES = {
    Event.NOTICE_DEADLINE: Lane.DEADLINE,
    Event.OPTION_DEADLINE: Lane.DEADLINE,
    Event.RENEWAL: Lane.RENEWAL,
    Event.EXPIRY: Lane.END,
    Event.TERMINATION: Lane.END,
}


@dataclass(frozen=True, slots=True)
class _Due:
    day: date | None
    lane: Lane
    what: str
    timing: str
    family: Family
    settled: bool
    evidence: Sequence[Evidence]
    send_by: date | None = None
    """If a notice has to leave earlier, to count as received on the day."""


def calendar_of(review: Review, mentions: Mentions) -> Calendar:
    as_of = review.as_of or date.today()
    closing = (review.deal and review.deal.profile.closing) or as_of
    to_closing = min(max(0, (closing - as_of).days), _MOST_DAYS_TO_CLOSING)
    first, last = _moved(as_of, -_DAYS_BEFORE), _moved(as_of, to_closing + _DAYS_AFTER)
    dues = [*_sendings(review, as_of), *_key_dates(review)]
    drawn: defaultdict[tuple[Lane, date], list[_Due]] = defaultdict(list)
    listed: defaultdict[object, list[_Due]] = defaultdict(list)
    for due in dues:
        in_view = due.day is not None and first <= due.day <= last
        if due.day and in_view:
            drawn[due.lane, due.day].append(due)
        if in_view or due.day is None or due.lane is Lane.SEND:
            listed[due.day, due.what, due.send_by].append(due)
    groups = sorted(listed.values(), key=lambda group: _place(group[0]))
    return Calendar(
        as_of=as_of,
        first=first,
        last=last,
        ticks=tuple(
            Tick(lane, day, len(group), sum(not due.settled for due in group))
            for (lane, day), group in drawn.items()
        ),
        entries=tuple(_entry(group, mentions) for group in groups[:_ENTRIES]),
        is_cut=len(groups) > _ENTRIES,
        uncomputed=sum(due.day is None for due in dues),
    )


def _sendings(review: Review, as_of: date) -> Iterator[_Due]:
    for family in review.families:
        for step in family.deal.steps if family.deal else ():
            if step.send_by and step.action in TRIGGERED:
                what = f"{step.label or ACTIONS[step.action]}: last day to send"
                timing = PAST if step.send_by < as_of else ""
                yield _Due(
                    step.send_by, Lane.SEND, what, timing, family, step.settled, step.evidence
                )


def _key_dates(review: Review) -> Iterator[_Due]:
    for each in diary(review):
        key = each.key
        yield _Due(
            day=key.date,
            lane=_LANES[key.event],
            what=EVENTS[key.event],
            timing=each.timing or "",
            family=each.family,
            settled=key.settled,
            evidence=key.evidence,
            send_by=key.send_by if key.send_by != key.date else None,
        )


def _place(due: _Due) -> tuple[bool, date]:
    """A request that is overdue has still to be sent. Any other day that is past is history."""
    return due.timing == PAST and due.lane is not Lane.SEND, due.day or date.max


def _entry(group: Sequence[_Due], mentions: Mentions) -> Entry:
    first, families = group[0], {due.family.id: due for due in reversed(group)}
    named = list(reversed(families.values()))[:_MENTIONS]
    late = first.timing == PAST and first.lane is Lane.SEND
    sending = f"send by {wording.day(first.send_by)}" if first.send_by else ""
    return Entry(
        day=first.day,
        what=first.what,
        note="" if late else ", ".join(filter(None, (first.timing.lower(), sending))),
        late=late,
        mentions=tuple(mentions.of(due.family, due.evidence, due.settled) for due in named),
        contracts=len(families),
    )


def _moved(day: date, days: int) -> date:
    return date.fromordinal(min(max(1, day.toordinal() + days), date.max.toordinal()))
