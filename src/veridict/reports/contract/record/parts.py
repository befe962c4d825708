"""What the parts of the record share: cited words, and counted votes."""

from enum import StrEnum

from pydantic import BaseModel, ConfigDict

from veridict.analysis.agents.records import Severity
from veridict.results.cells import Vote


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)


class Level(StrEnum):
    """A severity as the reports spell it. The agents' own outputs spell it in lower case."""

    CRITICAL = "CRITICAL"
    HIGH = "HIGH"
    MEDIUM = "MEDIUM"
    LOW = "LOW"

    @classmethod
    def of(cls, severity: Severity) -> "Level":
        return cls[severity.name]


class Cited(Record):
    supporting_quote: str
    """The document's text from `start` up to `end`."""
    start: int
    end: int
    page: int | None
    section: str | None


class Agreement(StrEnum):
    BUILT_IN = "built_in"
    """The built-in juror alone was asked."""
    SETTLED = "settled"
    AGREED = "agreed_error_not_measured"
    UNDECIDED = "undecided"


class Answer(Record):
    value: str
    votes: int
    weight: float


class Count(Record):
    """The votes on one question."""

    question: str
    status: Agreement
    answers: tuple[Answer, ...]
    """The leader, then its rivals."""
    ballots: tuple[Vote, ...]
    lead: float
    lead_needed: float | None = None


class Voted(Cited):
    confidence: float | None
    """The agent's measured precision. Null where that does not apply to this item."""
    status: Agreement
    votes: tuple[Count, ...]
