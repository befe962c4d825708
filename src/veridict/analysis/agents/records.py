"""What the agents find in a clause. These records are stored, so a new field needs a default."""

from dataclasses import dataclass
from enum import StrEnum

from veridict.clauses.taxonomy import ClauseType
from veridict.documents.model import Span
from veridict.voting.tally import Tally


class Agent(StrEnum):
    CLAUSE_ANALYSIS = "clause_analysis"
    OBLIGATIONS = "obligations"
    CAPS = "caps"
    RISKS = "risks"
    DEFINITIONS = "definitions"
    COMPARISON = "comparison"


class Severity(StrEnum):
    CRITICAL = "critical"
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"

    @property
    def rank(self) -> int:
        """0 for the gravest."""
        return list(Severity).index(self)


@dataclass(frozen=True)
class FieldVote:
    """The count on one field of an item. The field "present" is whether the item is there."""

    field: str
    tally: Tally[str]
    decided: bool
    measured: bool = False


@dataclass(frozen=True, kw_only=True)
class Item:
    span: Span
    """The words that the item rests on."""
    votes: tuple[FieldVote, ...] = ()
    """Empty when the built-in juror alone was asked."""


class PointType(StrEnum):
    OBLIGATION = "obligation"
    CAP = "cap"
    EXCEPTION = "exception"
    DEFINITION = "definition"
    TRIGGER = "trigger"
    DURATION = "duration"
    PROCESS = "process"


@dataclass(frozen=True, kw_only=True)
class Point(Item):
    """One finding of the clause analysis agent."""

    finding_type: PointType
    finding_text: str
    importance: Severity


@dataclass(frozen=True, kw_only=True)
class Obligation(Item):
    obligor: str
    obligation_description: str
    trigger_condition: str | None = None
    deadline: str | None = None
    consequences_of_breach: str | None = None


class CapType(StrEnum):
    LIABILITY_CAP = "liability_cap"
    INDEMNITY_CAP = "indemnity_cap"
    DAMAGES_LIMITATION = "damages_limitation"
    DEDUCTIBLE = "deductible"


@dataclass(frozen=True, kw_only=True)
class Cap(Item):
    cap_type: CapType
    cap_amount: str | None = None
    """The amount or formula in the contract's words. None where only kinds of loss are excluded."""
    cap_amount_numeric: float | None = None
    """In `currency`: nothing is converted."""
    currency: str | None = None
    applies_to: str
    protects: tuple[str, ...] = ()
    exceptions: tuple[str, ...] = ()


class RiskType(StrEnum):
    UNUSUAL_LANGUAGE = "unusual_language"
    AMBIGUOUS_DEFINITION = "ambiguous_definition"
    CONTRADICTS_STANDARD = "contradicts_standard"
    MISSING_SAFEGUARD = "missing_safeguard"
    UNLIMITED_EXPOSURE = "unlimited_exposure"
    UNDEFINED_TERM = "undefined_term"


class RiskArea(StrEnum):
    FINANCIAL = "financial"
    LEGAL = "legal"
    OPERATIONAL = "operational"


@dataclass(frozen=True, kw_only=True)
class Risk(Item):
    """For a missing protection, the span is the wording that needs it."""

    rule: str
    """The key of the risk in the catalogue."""
    risk_type: RiskType
    area: RiskArea
    risk_description: str
    severity: Severity
    remediation_suggestion: str
    favours: tuple[str, ...] = ()
    exposes: tuple[str, ...] = ()


class GapKind(StrEnum):
    TERM = "term"
    REFERENCE = "reference"


@dataclass(frozen=True, kw_only=True)
class Gap(Item):
    """A term that is used but not defined, or a reference to a section that does not exist."""

    kind: GapKind
    term: str
    severity: Severity
    likelihood_defined_elsewhere: bool = False
    search_suggestions: tuple[str, ...] = ()


class DeviationType(StrEnum):
    MORE_RESTRICTIVE = "more_restrictive"
    LESS_PROTECTIVE = "less_protective"
    NON_STANDARD = "non_standard"
    MISSING_SAFEGUARD = "missing_safeguard"
    ADDITIONAL_OBLIGATION = "additional_obligation"


@dataclass(frozen=True, kw_only=True)
class Deviation(Item):
    provision: str
    feature: str
    """The key of the library's position that is departed from. Prevalence is counted under it."""
    deviation_type: DeviationType
    description: str
    standard_language: str
    fallback_language: str | None = None
    favours: tuple[str, ...] = ()
    severity: Severity


@dataclass(frozen=True, kw_only=True)
class VotedOut(Item):
    """An item of the built-in juror's that the models' votes removed."""

    agent: Agent
    description: str


@dataclass(frozen=True, kw_only=True)
class ClauseAnalysis:
    """None stands for an agent that does not apply; an empty tuple, for one that found nothing."""

    clause: int
    clause_type: ClauseType
    type_confidence: float
    runner_up: ClauseType
    summary: str | None = None
    points: tuple[Point, ...] | None = None
    obligations: tuple[Obligation, ...] | None = None
    caps: tuple[Cap, ...] | None = None
    risks: tuple[Risk, ...] | None = None
    gaps: tuple[Gap, ...] | None = None
    deviations: tuple[Deviation, ...] | None = None
    voted_out: tuple[VotedOut, ...] = ()
    completeness: tuple[FieldVote, ...] = ()
    """Under the name of each agent that models sat for: the count on "nothing more is here"."""

    def by_agent(self) -> dict[Agent, tuple[Item, ...]]:
        """The items of each agent that ran."""
        found = (self.points, self.obligations, self.caps, self.risks, self.gaps, self.deviations)
        return {
            agent: items for agent, items in zip(Agent, found, strict=True) if items is not None
        }
