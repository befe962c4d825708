"""The key dates that lie ahead, as all-day events to RFC 5545."""

from collections.abc import Iterator
from datetime import date
from uuid import UUID, uuid5

from veridict.deal.dates.arithmetic import written
from veridict.reports.calendar import diary
from veridict.reports.wording import legible
from veridict.results.review import Review

_NAMESPACE = UUID("b1c7a0de-52f4-4f0e-9a3b-6d1e8c2f7a45")
_LINE_OCTETS = 75
_ESCAPES = str.maketrans({"\\": "\\\\", ";": "\\;", ",": "\\,"})


def render_calendar(review: Review) -> bytes:
    """Holds no clock time, so one review gives the same bytes."""
    name = review.deal.profile.name if review.deal else None
    lines = [
        "BEGIN:VCALENDAR",
        "VERSION:2.0",
        "PRODID:-//Veridict//Key dates//EN",
        f"X-WR-CALNAME:{_text(f'{name}: key dates' if name else 'Key dates')}",
    ]
    for entry in diary.diary(review):
        if entry.key.date and entry.timing != diary.PAST:
            lines += _event(entry, entry.key.date, review)
    return b"".join(map(_folded, [*lines, "END:VCALENDAR"]))


def _event(entry: diary.Appointment, day: date, review: Review) -> Iterator[str]:
    key, family = entry.key, entry.family
    contract = ", ".join(filter(None, (diary.counterparty(family, review), family.title)))
    event = diary.EVENTS[key.event] + ("" if key.settled else " (to check)")
    if key.send_by and key.send_by != day:
        event += f", send by {written(key.send_by)}"
    yield "BEGIN:VEVENT"
    # Without the date in it, a second import moves an event and does not double it.
    yield f"UID:{uuid5(_NAMESPACE, f'{family.id} {key.event}')}"
    yield f"DTSTAMP:{_digits(review.as_of or day)}T000000Z"
    yield f"DTSTART;VALUE=DATE:{_digits(day)}"
    yield "DURATION:P1D"
    yield f"SUMMARY:{_text(f'{event}: {contract}')}"
    yield f"DESCRIPTION:{_text(_description(entry))}"
    yield f"STATUS:{'CONFIRMED' if key.settled else 'TENTATIVE'}"
    yield "CLASS:CONFIDENTIAL"
    yield "TRANSP:TRANSPARENT"
    yield "END:VEVENT"


def _description(entry: diary.Appointment) -> str:
    key = entry.key
    parts = {
        "Who must act": entry.actors,
        "If nobody acts": key.result_of_silence,
        "Calculation": key.calculation,
        "Source": "; ".join(dict.fromkeys(map(diary.source, key.evidence))),
    }
    return "\n".join(f"{name}: {text}" for name, text in parts.items() if text)


def _digits(day: date) -> str:
    return day.isoformat().replace("-", "")


def _text(text: str) -> str:
    return "\\n".join(legible(line).translate(_ESCAPES) for line in text.splitlines())


def _folded(line: str) -> bytes:
    """Lines are limited in octets, and must not break inside a character."""
    data, start, pieces = line.encode(), 0, list[bytes]()
    while start < len(data):
        end = start + _LINE_OCTETS - bool(pieces)
        while end < len(data) and data[end] & 0xC0 == 0x80:
            end -= 1
        pieces.append(data[start:end])
        start = end
    return b"\r\n ".join(pieces) + b"\r\n"
