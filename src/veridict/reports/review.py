"""A finished review, as `review.json` holds it and `veridict.review()` returns it."""

from datetime import date, datetime
from enum import StrEnum
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from veridict.analysis.findings import Doubt, State, TermValue
from veridict.documents.model import Flag
from veridict.reports.contract.summary import RiskSummary


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True)


class Status(StrEnum):
    REVIEWED = "reviewed"
    DUPLICATE = "duplicate"
    CONTAINER = "container"
    NOT_CONTRACT = "not_contract"
    UNSUPPORTED = "unsupported"
    UNREADABLE = "unreadable"


class Evidence(_Record):
    """Words cut from a document's text between two offsets."""

    path: str
    quote: str
    page: int | None
    section: str | None
    start: int
    end: int


class Party(_Record):
    name: str
    role: str | None


class Vote(_Record):
    juror: str
    value: str
    weight: float


class Rival(_Record):
    """An answer that language models gave, and how many of their votes it had."""

    value: TermValue
    votes: int


class Cell(_Record):
    """One provision in one contract."""

    state: State
    settled: bool
    probability: float
    evidence: tuple[Evidence, ...]
    terms: dict[str, TermValue] = Field(default_factory=dict)
    open_terms: tuple[str, ...] = ()
    term_sources: tuple[Evidence, ...] = ()
    """Text beyond the evidence that the terms rest on."""
    votes: tuple[Vote, ...] = ()
    lead: float = 0.0
    lead_needed: float | None = None
    """The k of first-to-ahead-by-k for this cell. None if no lead could settle it."""
    unmeasured: tuple[Doubt, ...] = ()
    """Why the measured error does not apply to this cell. Empty when it does."""
    rivals: tuple[Rival, ...] = ()
    """The language models' answers, the leader first. Empty if none voted."""
    term_rivals: dict[str, tuple[Rival, ...]] = Field(default_factory=dict)
    agreed_terms: tuple[str, ...] = ()
    """The terms that language models settled: agreed, error not measured."""


class Departure(_Record):
    """Wording that differs from that of another contract on the same form."""

    kind: Literal["changed", "added", "removed"]
    evidence: Evidence
    """For wording that was removed, an empty quote at the place."""
    other_path: str
    other_quote: str
    changed: tuple[tuple[int, int], ...] = ()
    """Where the words that differ start and end in the quote."""
    other_changed: tuple[tuple[int, int], ...] = ()
    from_form: bool
    """Whether most of the group has the other wording. If not, neither is known to be the form."""


class TermDeparture(_Record):
    """A typed term whose value differs from that in another contract on the same form."""

    provision: str
    term: str
    value: TermValue
    evidence: Evidence
    other_path: str
    other_value: TermValue
    from_form: bool


class Form(_Record):
    """A contract's place among those of the room that are on one form."""

    number: int
    contracts: int
    departures: tuple[Departure, ...]
    terms: tuple[TermDeparture, ...] = ()


class ReviewedFile(_Record):
    """One file of the room. Only a reviewed one has facts and provisions."""

    path: str
    status: Status
    reason: str | None = None
    document_id: str | None = None
    """The SHA-256 of the file's bytes."""
    duplicate_of: str | None = None
    format: str | None = None
    page_count: int | None = None
    flags: tuple[Flag, ...] = ()
    title: str | None = None
    contract_type: str | None = None
    parties: tuple[Party, ...] = ()
    agreement_date: date | None = None
    effective_date: date | None = None
    fact_evidence: dict[str, tuple[Evidence, ...]] = Field(default_factory=dict)
    """The words behind `parties`, `agreement_date` and `effective_date`, under those names."""
    open_facts: tuple[str, ...] = ()
    provisions: dict[str, Cell] = Field(default_factory=dict)
    heard: bool = False
    """Whether the results in use are those of a run with language models."""
    risk: RiskSummary | None = None
    form: Form | None = None


class ErrorChoice(_Record):
    """What accepting an error among settled cells costs in review, for this room."""

    max_error: float
    cells_to_review: int


class Recipient(_Record):
    """All that this workspace has ever sent to one model at one host."""

    model: str
    host: str
    on_this_machine: bool
    paths: tuple[str, ...]
    removed_documents: int
    """How many more were sent, and have since left the room."""
    requests: int
    accepted: int
    rejected: dict[str, int]
    failed: dict[str, int]
    characters: int
    input_tokens: int
    output_tokens: int
    cost_usd: float | None
    first_at: datetime
    last_at: datetime


class Metric(_Record):
    key: str
    label: str
    unit: str
    value: float | None
    sample: int
    target: float
    alert: str | None


class Review(_Record):
    """Holds no absolute path, and no time but of calls to models: a room gives the same bytes."""

    format_version: Literal[1] = 1
    max_error: float
    error_choices: tuple[ErrorChoice, ...] = ()
    sent: tuple[Recipient, ...] = ()
    """Empty when no text has left the workspace."""
    metrics: tuple[Metric, ...] = ()
    documents: tuple[ReviewedFile, ...]
