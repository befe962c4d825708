"""A finished review, as `review.json` holds it and `veridict.review()` returns it."""

from datetime import date
from enum import StrEnum
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from veridict.analysis.findings import Doubt, State, TermValue
from veridict.documents.model import Flag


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


class ErrorChoice(_Record):
    """What accepting an error among settled cells costs in review, for this room."""

    max_error: float
    cells_to_review: int


class Review(_Record):
    """Holds no time or absolute path, so the same room always gives the same bytes."""

    format_version: Literal[1] = 1
    max_error: float
    error_choices: tuple[ErrorChoice, ...] = ()
    documents: tuple[ReviewedFile, ...]
