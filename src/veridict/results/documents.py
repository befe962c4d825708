"""One file of the room."""

from datetime import date
from enum import StrEnum
from typing import Literal

from pydantic import Field

from veridict.analysis.findings import TermValue
from veridict.documents.model import Flag
from veridict.results.cells import Cell, Evidence, Record
from veridict.results.risk import RiskSummary


class Status(StrEnum):
    REVIEWED = "reviewed"
    DUPLICATE = "duplicate"
    CONTAINER = "container"
    NOT_CONTRACT = "not_contract"
    UNSUPPORTED = "unsupported"
    UNREADABLE = "unreadable"


class Party(Record):
    name: str
    role: str | None


class Departure(Record):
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


class TermDeparture(Record):
    """A typed term whose value differs from that in another contract on the same form."""

    provision: str
    term: str
    value: TermValue
    evidence: Evidence
    other_path: str
    other_value: TermValue
    from_form: bool


class Form(Record):
    """A contract's place among those of the room that are on one form."""

    number: int
    contracts: int
    departures: tuple[Departure, ...]
    terms: tuple[TermDeparture, ...] = ()


class ReviewedFile(Record):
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
