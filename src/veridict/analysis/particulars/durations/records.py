"""The words on a contract's term, typed. Dates are worked out from them in `deal.dates`."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from veridict.analysis.particulars.passages import Passage
from veridict.analysis.terms.quantities.periods import Unit


@dataclass(frozen=True, slots=True)
class Length:
    count: int
    unit: Unit

    def __str__(self) -> str:
        unit = self.unit.replace("_", " ")
        return f"{self.count} {unit[:-1] if self.count == 1 else unit}"


@dataclass(frozen=True, slots=True)
class Day:
    """A day that the contract gives, or only names."""

    value: date | None
    name: str | None = None
    """Such as "the Effective Date" or "go-live"."""
    ambiguous: bool = False
    assumed: bool = False
    """The contract's own date stands in for one that it does not give."""
    own: bool = False
    """It is the contract's start. In an amendment that may mean the agreement's."""
    passage: Passage | None = None


class Limit(StrEnum):
    DATE = "date"
    PERIOD = "period"
    NONE = "none"
    """Perpetual, or until terminated."""
    ORDERS = "orders"
    EVENT = "event"
    HIDDEN = "hidden"
    """Redacted or left blank."""


@dataclass(frozen=True, slots=True)
class Ending:
    """One statement of when the term ends."""

    limit: Limit
    passage: Passage
    last_day: Day | None = None
    length: Length | None = None
    since: Day | None = None
    on_anniversary: bool = False
    """The term takes in the anniversary itself."""
    unclear_length: bool = False
    at_least: bool = False
    """It is a minimum, or the later of two."""
    of_itself: bool = False
    """It is the term of "this Amendment", and not of what that amends."""
    attached: bool = False
    """It stands in an exhibit, which may be a form or have a life of its own."""
    extends: bool = False
    replaces: date | None = None
    """The date that an amendment strikes out in favour of `last_day`."""


@dataclass(frozen=True, slots=True)
class Termination:
    """Words by which a letter or an agreement ends another contract."""

    passage: Passage
    subject: str
    """What it calls that contract, in lower case."""
    day: Day | None = None
    after: Length | None = None
    """Counted from the document's own date, when it gives no day."""
    at_expiry: bool = False
    """A notice that stops a renewal."""
    conditional: bool = False


@dataclass(frozen=True, slots=True)
class Address:
    party: str
    address: str
    copy_to: str | None
    passage: Passage


@dataclass(frozen=True, slots=True)
class Notices:
    passage: Passage
    methods: tuple[str, ...] = ()
    receipt: Length | None = None
    """The longest time that any method takes to count as received."""
    addresses: tuple[Address, ...] = ()


@dataclass(frozen=True, slots=True)
class Duration:
    start: Day | None = None
    endings: tuple[Ending, ...] = ()
    """The likeliest first."""
    runs_on: tuple[Passage, ...] = ()
    """Any words by which the contract might outlast its term without a new signed paper."""
    until_terminated: Passage | None = None
    """Words that carry it on after its term, with no further end."""
    touches_term: Passage | None = None
    """Any words on the term at all, for an amendment whose change could not be read."""
    sections: tuple[str, ...] = ()
    """The numbers that it cites, of which one may be that of the agreement's term."""
    last_year: int = 0
    """The latest year that it names."""
    termination: Termination | None = None
    notices: Notices | None = None
