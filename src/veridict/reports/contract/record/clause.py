"""The analysis of one clause."""

from datetime import datetime
from typing import Literal

from veridict.analysis.agents.records import Agent
from veridict.clauses.model import Part
from veridict.clauses.taxonomy import ClauseType
from veridict.reports.contract.record.outputs import GapOutput, Outputs
from veridict.reports.contract.record.parts import Agreement, Count, Level, Record, Voted


class SourceLocation(Record):
    page_start: int | None
    page_end: int | None
    char_offset_start: int
    char_offset_end: int
    section: str | None
    part: Part


class Decomposition(Record):
    extraction_confidence: float
    classification_confidence: float
    alternative_classifications: tuple[ClauseType, ...]


class VoteDistribution(Record):
    """Sums over every question about the clause that was put to a vote."""

    winner_votes: int
    total_votes: int
    convergence_achieved: bool | None
    rounds_needed: int | None
    voting_confidence: float | None
    provisions: tuple[Count, ...]
    completeness: tuple[Count, ...]
    """For each agent that models sat for, whether enough of them replied."""


class VotedOutItem(Voted):
    agent: Agent
    description: str


class VotingAnalysis(Record):
    winning_answer: Outputs
    vote_distribution: VoteDistribution
    voted_out: tuple[VotedOutItem, ...]


class RiskFactor(Record):
    factor: str
    description: str
    severity: Level
    recommendation: str
    status: Agreement


class RiskAssessment(Record):
    risk_level: Level | Literal["INFORMATIONAL"]
    risk_factors: tuple[RiskFactor, ...]


class Departure(Record):
    deviation: str
    prevalence_in_spas: None = None
    """No count of share purchase agreements alone exists. `prevalence` names what was counted."""
    prevalence: str | None
    market_norm: str
    """The library's standard wording, which is no survey of the market."""
    recommendation: str | None


class DefinitionsCheck(Record):
    all_terms_defined: bool | None
    undefined_terms: tuple[GapOutput, ...]
    critical_definitions_present: tuple[str, ...]


class ComplianceCheck(Record):
    jurisdiction_specific_issues: None = None
    """No law is checked, and an empty list would say that it was."""


class ClauseReport(Record):
    clause_id: str
    sequence_number: int
    clause_type: ClauseType
    clause_title: str | None
    clause_text: str
    source_location: SourceLocation
    decomposition_metadata: Decomposition
    voting_analysis: VotingAnalysis
    risk_assessment: RiskAssessment
    deviations_from_standard: tuple[Departure, ...]
    definitions_check: DefinitionsCheck
    red_flag_status: Literal["PASSED", "REDRAWN", "UNDECIDED"]
    compliance_check: ComplianceCheck = ComplianceCheck()
    analyst_confidence: float | None
    generated_timestamp: datetime | None


class ClauseEntry(Record):
    clause_analysis: ClauseReport
