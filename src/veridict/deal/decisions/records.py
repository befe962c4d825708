"""A decision as the log keeps it. It holds all that was decided, so it needs no jury's answer."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from veridict.analysis.agents.records import Severity
from veridict.analysis.findings import State, TermValue
from veridict.documents.model import Span
from veridict.results.cells import Mark, Ruling
from veridict.results.columns import ColumnValue
from veridict.results.positions import Action, Structure


class Topic(StrEnum):
    CELL = "cell"
    IN_FORCE = "in_force"
    ACTION = "action"
    FLAG = "flag"
    FAMILY = "family"
    COLUMN = "column"


@dataclass(frozen=True, slots=True)
class About:
    topic: Topic
    key: str = ""
    """Of a provision, an issue of the playbook or an own column."""

    def __str__(self) -> str:
        """As a user types it."""
        spellings = {
            Topic.CELL: self.key,
            Topic.IN_FORCE: f"family:{self.key}",
            Topic.FLAG: f"flag:{self.key}",
            Topic.COLUMN: f"column:{self.key}",
        }
        return spellings.get(self.topic, self.topic.value)

    @classmethod
    def spelt(cls, text: str) -> "About":
        """From exactly what `str` gave. `naming.about` reads what a user types."""
        prefix, colon, key = text.partition(":")
        if colon:
            return cls(Topic.IN_FORCE if prefix == Topic.FAMILY else Topic(prefix), key)
        return cls(Topic(text)) if text in (Topic.ACTION, Topic.FAMILY) else cls(Topic.CELL, text)


@dataclass(frozen=True, slots=True)
class Source:
    """A document by its bytes, with the path that it had then."""

    id: str
    path: str


@dataclass(frozen=True, slots=True)
class Words:
    source: Source
    text: str
    start: int

    @property
    def span(self) -> Span:
        return Span(self.start, self.start + len(self.text))


@dataclass(frozen=True, slots=True)
class Reading:
    """A cell as the lawyer left it."""

    state: State
    quotes: tuple[Words, ...] = ()
    terms: dict[str, TermValue] = field(default_factory=dict)
    open_terms: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class ColumnReading:
    """A cell of an own column as the lawyer left it."""

    column_id: str
    quotes: tuple[Words, ...] = ()
    """Empty if the contract does not say."""
    value: ColumnValue | None = None
    rejected: tuple[Words, ...] = ()
    """What the lawyer was shown, and did not take for the answer."""

    @property
    def state(self) -> State:
        return State.FOUND if self.quotes else State.NOT_FOUND


@dataclass(frozen=True, slots=True)
class Basis:
    """What was before the lawyer, to tell later whether it still is."""

    members: tuple[str, ...] = ()
    """The ids of all the family's documents."""
    sources: tuple[Source, ...] = ()
    """Those on which the decision rests."""
    provisions: tuple[str, ...] = ()
    gaps: int = 0
    structure: Structure | None = None
    """Only if the decision turns on it."""
    target: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    number: int
    at: datetime
    by: str
    note: str | None = None
    ruling: Ruling
    source: Source
    """For a decision on a family's terms, action or flag, its first document."""
    about: About
    summary: str
    basis: Basis = Basis()
    reading: Reading | None = None
    action: Action | None = None
    severity: Severity | None = None
    belongs_with: Source | None = None
    column: ColumnReading | None = None
    withdraws: int | None = None
    """If set, this entry only takes back that one, whose subject it repeats."""

    def mark(self, stale: str | None = None) -> Mark:
        return Mark(
            number=self.number,
            ruling=self.ruling,
            by=self.by,
            at=self.at,
            note=self.note,
            stale=stale,
        )
