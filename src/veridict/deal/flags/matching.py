"""Whether a condition of the playbook holds for a family."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from veridict.analysis.provisions import provisions
from veridict.deal.flags.cells import cell_readings
from veridict.deal.flags.circumstances import (
    date_readings,
    kind_readings,
    lack_readings,
    step_readings,
)
from veridict.deal.flags.readings import Reading, Subject
from veridict.deal.flags.signals import signal_readings
from veridict.deal.playbook.conditions import Condition
from veridict.results.cells import Evidence

_TESTS = (
    kind_readings,
    step_readings,
    cell_readings,
    signal_readings,
    date_readings,
    lack_readings,
)


@dataclass(frozen=True, slots=True)
class Match:
    readings: tuple[Reading, ...]

    @property
    def against(self) -> bool:
        return any(reading.against for reading in self.readings)

    @property
    def likely(self) -> bool:
        return not self.against and not self.side_unknown

    @property
    def side_unknown(self) -> bool:
        return any(reading.side_unknown for reading in self.readings)

    @property
    def remoteness(self) -> tuple[bool, bool]:
        return self.against, self.side_unknown

    def follows_from(self, other: "Match") -> bool:
        """Whether it holds on the best reading, supposing that the other does."""
        return all(reading in other.readings for reading in self.readings if reading.against)

    @property
    def doubt(self) -> str | None:
        """The weightiest."""
        ordered = sorted(self.readings, key=lambda r: (not r.against, not r.side_unknown))
        return next((reading.doubt for reading in ordered if reading.doubt), None)

    @property
    def provisions(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(r.provision for r in self.readings if r.provision))

    @property
    def moves_deals(self) -> bool:
        known = provisions()
        critical = (known[key].critical for key in self.provisions if key in known)
        return any(critical) or any(reading.step for reading in self.readings)

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        # The words that the deal sets off come before any signal, and a signal before its clause.
        ordered = sorted(self.readings, key=lambda r: (r.step is None, not r.pinpoint))
        return tuple(dict.fromkeys(place for reading in ordered for place in reading.evidence))


def match(condition: Condition, subject: Subject) -> Match | None:
    """None if it fails, or if it would take two misreadings for it to hold."""
    readings = []
    for reading in _readings(condition, subject):
        if reading is None:
            return None
        readings.append(reading)
    return Match(tuple(readings)) if sum(r.against for r in readings) < 2 else None


def best_match(conditions: Iterable[Condition], subject: Subject) -> Match | None:
    matches = filter(None, (match(condition, subject) for condition in conditions))
    return min(matches, key=lambda found: found.remoteness, default=None)


def _readings(condition: Condition, subject: Subject) -> Iterator[Reading | None]:
    for test in _TESTS:
        yield from test(condition, subject)
    if condition.also:
        yield from _readings(condition.also, subject)
