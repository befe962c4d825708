"""A term as it is being worked out: its end so far, the steps taken and the doubts met."""

from dataclasses import dataclass, field
from datetime import date
from enum import Enum, auto

from veridict.analysis.particulars.durations.records import Day, Ending, Length, Limit
from veridict.analysis.particulars.passages import Passage
from veridict.deal.dates.arithmetic import last_day, shift, written
from veridict.deal.room import Paper
from veridict.results.cells import Evidence

_SAME_END = 2
"""Days by which a stated end may differ from a stated length, and both still be right."""
_NO_DATE = {
    Limit.NONE: "It has no fixed end: it is perpetual, or runs until it is terminated.",
    Limit.ORDERS: "The expiry cannot be computed: the term depends on the orders under it.",
    Limit.EVENT: "The expiry cannot be computed: it is tied to an event, or set elsewhere.",
    Limit.HIDDEN: "The expiry cannot be computed: the term is redacted, blank or incomplete.",
}


class Sway(Enum):
    """What a doubt could do to the answer."""

    MONTHS = auto()
    """Move the expiry by up to a year."""
    LONGER = auto()
    """Put the expiry later, but not earlier."""
    REVIVE = auto()
    """Keep the contract alive past its expiry, without moving that date."""
    ANY = auto()


@dataclass(slots=True)
class Reckoning:
    limit: Limit | None = None
    start: date | None = None
    initial: Length | None = None
    expiry: date | None = None
    steps: list[str] = field(default_factory=list)
    doubts: dict[str, Sway] = field(default_factory=dict)
    evidence: list[Evidence] = field(default_factory=list)

    def doubt(self, sway: Sway, why: str, *, when: object = True) -> None:
        if when:
            self.doubts[why] = sway

    def doubted(self, *sways: Sway) -> bool:
        return any(sway in sways for sway in self.doubts.values())

    def cite(self, paper: Paper, *passages: Passage | None) -> None:
        self.rely_on(*(paper.cite(passage) for passage in passages if passage))

    def rely_on(self, *evidence: Evidence) -> None:
        for new in evidence:
            if not any(
                old.path == new.path and old.start < new.end and new.start < old.end
                for old in self.evidence
            ):
                self.evidence.append(new)

    def end_by(self, ending: Ending, since: Day | None) -> None:
        """Takes the ending for the term's, with any period counted from `since`."""
        self.limit, self.expiry = ending.limit, end_of(ending, since)
        self.doubt(Sway.LONGER, "The term is a minimum, or the later of two.", when=ending.at_least)
        if ending.last_day and self.expiry:
            self.steps.append(f"The term is stated to end on {written(self.expiry)}.")
            self.doubt_day(ending.last_day)
            self._check_length(ending, self.expiry)
        elif ending.length and since:
            self._count(ending, since)
        else:
            self.steps.append(_NO_DATE[ending.limit])

    def doubt_day(self, day: Day) -> None:
        self.doubt(Sway.MONTHS, "A date can be read in two ways.", when=day.ambiguous)
        why = "The term may run from a later day than the contract's own date."
        self.doubt(Sway.LONGER, why, when=day.assumed)

    def _count(self, ending: Ending, since: Day) -> None:
        if since.value is None or self.expiry is None:
            self.steps.append(
                f"The expiry cannot be computed: the term is {ending.length} from "
                f"{since.name or 'a date left blank'}, for which no date is given."
            )
            return
        origin = written(since.value) + (f" ({since.name})" if since.name else "")
        how = "on the anniversary" if ending.on_anniversary else "counting the first day"
        self.steps.append(f"{ending.length} from {origin} ends on {written(self.expiry)}, {how}.")
        self.doubt_day(since)
        self.doubt(Sway.ANY, "The length of the term is unclear.", when=ending.unclear_length)

    def _check_length(self, ending: Ending, stated: date) -> None:
        if ending.length and ending.since and ending.since.value:
            counted = last_day(ending.since.value, ending.length)
            gap = (counted - stated).days
            why = f"The stated length of {ending.length} would end on {written(counted)}."
            sway = Sway.MONTHS if abs(gap) < 365 else Sway.ANY
            self.doubt(sway, why, when=abs(gap) > _SAME_END)


def end_of(ending: Ending, since: Day | None) -> date | None:
    if ending.last_day:
        return ending.last_day.value
    if ending.length and since and since.value:
        return (shift if ending.on_anniversary else last_day)(since.value, ending.length)
    return None
