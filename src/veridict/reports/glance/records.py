"""The parts of a glance. Each list is cut short, and comes with the number of the whole."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from veridict.analysis.agents.records import Severity
from veridict.results.certificate import Certificate
from veridict.results.deal import Profile
from veridict.results.positions import Action, Structure


@dataclass(frozen=True, slots=True)
class Source:
    document_id: str
    label: str
    start: int | None = None
    end: int | None = None
    """None where there are no words to point at, as for a cap that is absent."""


@dataclass(frozen=True, slots=True)
class Mention:
    """One of the contracts that a statement is about."""

    family_id: str
    name: str
    settled: bool
    source: Source | None
    decision: str = ""


@dataclass(frozen=True, slots=True)
class Finding:
    number: str
    """As in the red-flag report."""
    issue: str
    title: str
    severity: Severity
    settled: bool
    likely: bool
    reaches_buyer: bool
    finding: str
    action: str
    mentions: tuple[Mention, ...]
    contracts: int


@dataclass(frozen=True, slots=True)
class Customer:
    name: str
    amount: str
    share: float
    family_id: str | None
    result: str
    action: Action
    settled: bool


@dataclass(frozen=True, slots=True)
class Exposure:
    at_risk: float
    in_doubt: float
    unseen: float
    """The share of customers for which no contract was found."""
    ranges: dict[Structure, str]
    source: str
    largest: tuple[Customer, ...]


@dataclass(frozen=True, slots=True)
class Advice:
    profile: Profile
    severities: dict[Severity, int]
    """Of the findings that are likely, the gravest first."""
    findings_in_words: str
    leading: tuple[Finding, ...]
    further: tuple[Finding, ...]
    findings: int
    revenue_in_words: str
    exposure: Exposure | None


class Lane(StrEnum):
    SEND = "Consents, notices"
    DEADLINE = "Renewal deadlines"
    RENEWAL = "Renewals"
    END = "Ends of term"


@dataclass(frozen=True, slots=True)
class Entry:
    """What falls on one day, in one contract or in several."""

    day: date | None
    """None if it cannot be computed."""
    what: str
    note: str
    late: bool
    mentions: tuple[Mention, ...]
    contracts: int


@dataclass(frozen=True, slots=True)
class Tick:
    lane: Lane
    day: date
    count: int
    unsettled: int


@dataclass(frozen=True, slots=True)
class Calendar:
    as_of: date
    first: date
    last: date
    ticks: tuple[Tick, ...]
    """Every date from `first` to `last`."""
    entries: tuple[Entry, ...]
    """What is overdue, then what lies ahead, cannot be computed, or is just past."""
    is_cut: bool
    uncomputed: int


@dataclass(frozen=True, slots=True)
class Gap:
    """A file of which some or all was not read."""

    path: str
    why: str


@dataclass(frozen=True, slots=True)
class Coverage:
    files: int
    unread: int
    partly_read: int
    gaps: tuple[Gap, ...]
    received_in_words: str
    cells: int
    settled: int
    error_in_words: str
    decisions: int
    checked_in_words: str
    certificate: Certificate | None
    sent_in_words: str
    notices: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Glance:
    advice: Advice | None
    """None without a deal."""
    calendar: Calendar
    coverage: Coverage
