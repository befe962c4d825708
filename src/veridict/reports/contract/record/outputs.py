"""What each of the six agents says of one clause."""

from datetime import datetime
from typing import Literal

from veridict.analysis.agents.records import (
    Agent,
    CapType,
    DeviationType,
    GapKind,
    PointType,
    RiskType,
    Severity,
)
from veridict.reports.contract.record.parts import Record, Voted

RiskRating = Literal["clean", "minor_issues", "significant_issues", "critical_issues"]


class PointOutput(Voted):
    finding_type: PointType
    finding_text: str
    importance: Severity


class ObligationOutput(Voted):
    obligor: str
    obligation_description: str
    trigger_condition: str | None
    deadline: str | None
    consequences_of_breach: str | None


class CapOutput(Voted):
    cap_type: CapType
    cap_amount: str | None
    cap_amount_numeric: float | None
    currency: str | None
    applies_to: str
    protects: tuple[str, ...]
    exceptions: tuple[str, ...]


class RiskOutput(Voted):
    risk_type: RiskType
    risk_description: str
    severity: Severity
    remediation_suggestion: str
    favours: tuple[str, ...]


class GapOutput(Voted):
    kind: GapKind
    term: str
    context_usage: str
    severity: Severity
    likelihood_defined_elsewhere: bool
    search_suggestions: tuple[str, ...]


class DeviationOutput(Voted):
    provision: str
    deviation_type: DeviationType
    description: str
    standard_language: str
    fallback_language: str | None
    actual_language: str
    impact: str | None
    favours: tuple[str, ...]
    market_prevalence: str | None
    severity: Severity


class Outputs(Record):
    """The agents' schemas side by side. The fields of an agent that did not run are null.

    So is a verdict such as `no_cap_found` while the votes behind it are open.
    """

    clause_id: str
    agents: tuple[Agent, ...]

    findings: tuple[PointOutput, ...] | None
    summary: str | None
    risk_level: Severity | Literal["informational"]
    clarification_required: bool
    clarification_note: str | None
    execution_timestamp: datetime | None
    model_used: str

    obligations: tuple[ObligationOutput, ...] | None

    caps: tuple[CapOutput, ...] | None
    no_cap_found: bool | None

    risks_identified: tuple[RiskOutput, ...] | None
    overall_risk_rating: RiskRating | None

    undefined_terms: tuple[GapOutput, ...] | None
    all_terms_defined: bool | None

    deviations_from_standard: tuple[DeviationOutput, ...] | None
