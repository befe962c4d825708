"""What the analysis of one contract finds. These records are stored, and reach review.json."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from veridict.clauses.model import Outline
from veridict.documents.model import Document, Flag, Span
from veridict.voting.tally import Tally

TermValue = bool | int | float | str | tuple[str, ...] | None


@dataclass(frozen=True, slots=True)
class Party:
    name: str
    role: str | None = None
    """The term that the contract defines for the party, such as "Customer"."""
    aliases: tuple[str, ...] = ()
    """Any other terms that it goes by in the contract."""
    span: Span | None = None


@dataclass(frozen=True, slots=True)
class StatedDate:
    value: date
    span: Span
    ambiguous: bool = False
    """True when nothing shows which number of 03/04/2025 is the month, or whose date it is."""


@dataclass(frozen=True, slots=True)
class Facts:
    title: str | None = None
    contract_type: str = "Other"
    parties: tuple[Party, ...] = ()
    agreement_date: StatedDate | None = None
    effective_date: StatedDate | None = None
    governing_law: str | None = None


@dataclass(frozen=True, slots=True)
class Contract:
    """A document with its clause tree and facts: all that a juror may look at."""

    document: Document
    outline: Outline
    facts: Facts


@dataclass(frozen=True, slots=True)
class Terms:
    """A provision's typed values. None means not stated; `open` names those in doubt."""

    values: dict[str, TermValue] = field(default_factory=dict)
    open: tuple[str, ...] = ()
    sources: tuple[Span, ...] = ()
    """Text beyond the evidence that the values rest on: a definition, a proviso elsewhere."""
    tallies: dict[str, Tally[str]] = field(default_factory=dict)
    """The language models' votes on each term that was put to them. Values are in JSON."""
    agreed: tuple[str, ...] = ()
    """The terms that language models settled. Their error is not measured."""


class State(StrEnum):
    FOUND = "found"
    NOT_FOUND = "not_found"


class Doubt(StrEnum):
    """Why the error measured on labelled contracts does not carry over to a cell."""

    FEW_LABELS = "few_labels"
    WEAK_SCAN = "weak_scan"
    UNFAMILIAR = "unfamiliar"
    UNREAD_TEXT = "unread_text"
    UNMEASURED_MODELS = "unmeasured_models"


@dataclass(frozen=True, slots=True)
class Verdict:
    """How the language models voted on a cell, with all that is needed to settle it later."""

    tally: Tally[str]
    built_in: State
    """The state of the cell before they voted."""
    k: int
    """The lead at which equal votes agree."""
    read_whole: bool = False
    """Whether they were shown the whole contract, and not only its likeliest passages."""
    leads: tuple[tuple[float, float], ...] | None = None
    """For measured models, whose ballots weigh log-odds: each accepted error with its k."""


@dataclass(frozen=True, slots=True)
class Finding:
    """The jury's answer on one provision of one contract, whatever error the user accepts."""

    provision: str
    state: State
    probability: float
    """The calibrated chance that the provision is there."""
    evidence: tuple[Span, ...]
    """Best first. When the provision is not found, the nearest candidates."""
    tally: Tally[str]
    """Of the built-in jurors alone."""
    terms: Terms = field(default_factory=Terms)
    doubts: tuple[Doubt, ...] = ()
    verdict: Verdict | None = None


@dataclass(frozen=True, slots=True)
class Analysis:
    facts: Facts
    findings: tuple[Finding, ...]
    flags: tuple[Flag, ...]
    """The document's own flags and those that the analysis raised."""
