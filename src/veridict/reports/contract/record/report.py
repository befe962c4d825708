"""The whole report. Its top level is the executive summary."""

from datetime import date, datetime
from enum import StrEnum
from typing import Literal

from veridict.analysis.agents.records import Agent, RiskArea
from veridict.analysis.findings import State
from veridict.clauses.taxonomy import ClauseType
from veridict.reports.contract.record.clause import ClauseEntry
from veridict.reports.contract.record.dashboard import Dashboard
from veridict.reports.contract.record.parts import Agreement, Cited, Level, Record
from veridict.results.cells import Rival
from veridict.results.risk import Rating


class Detail(StrEnum):
    EXECUTIVE = "executive"
    DETAILED = "detailed"


class Metadata(Record):
    file_name: str
    title: str | None
    contract_type: str
    parties: tuple[str, ...]
    roles: tuple[str | None, ...]
    """In the order of `parties`."""
    execution_date: date | None
    jurisdiction: str | None
    format: str
    page_count: int | None


class Place(Cited):
    clause_id: str
    clause_title: str | None


class KeyFinding(Record):
    """One issue, however often it occurs and however many agents raise it."""

    rank: int
    clause_id: str
    clause_type: ClauseType
    finding: str
    related_findings: tuple[str, ...]
    risk_level: Level
    category: RiskArea
    recommendation: str | None
    favours: tuple[str, ...]
    affected_party: str | None
    financial_impact_usd: float | None
    market_prevalence: str | None
    agents: tuple[Agent, ...]
    status: Agreement
    scored: bool
    """False for what only models proposed, while their vote is undecided."""
    confidence: float | None
    evidence: tuple[Place, ...]


class KeyTerm(Record):
    """The jury's answer on one provision."""

    provision: str
    state: State
    status: Agreement
    probability: float
    summary: str | None
    open_terms: tuple[str, ...]
    term_rivals: dict[str, tuple[Rival, ...]]
    """The language models' answers on each term that was put to them."""
    evidence: tuple[Place, ...]


class Query(StrEnum):
    READING = "reading"
    PROVISION = "provision"
    TERMS = "terms"
    FACT = "fact"
    VOTE = "vote"


class OpenQuestion(Record):
    kind: Query
    subject: str
    question: str
    evidence: tuple[Place, ...] = ()


class FormulaModel(Record):
    """What the voting formula gives if all votes are independent. It is not a measurement."""

    decisions: int
    chance_all_right: float | None


class VotingStatistics(Record):
    avg_votes_per_clause: float | None
    avg_convergence_rounds: float | None
    overall_confidence: float | None
    clauses_requiring_red_flag_retry: int
    clauses_flagged_suspicious: int
    agent_precision: dict[Agent, float | None]
    max_error: float
    formula_model: FormulaModel


class Results(Record):
    total_clauses_analyzed: int
    clauses_flagged_critical: int
    clauses_flagged_high: int
    overall_risk_rating: Rating
    key_findings: tuple[KeyFinding, ...]
    key_terms: tuple[KeyTerm, ...]
    open_questions: tuple[OpenQuestion, ...]
    voting_statistics: VotingStatistics


class Costs(Record):
    decomposition_cost_usd: float = 0.0
    voting_cost_usd: float | None
    total_cost_usd: float | None
    cost_per_clause: float | None
    model_calls: dict[str, int]


class Times(Record):
    decomposition_time_seconds: None = None
    voting_time_seconds: float | None
    total_time_seconds: None = None
    human_equivalent_hours: float | None = None
    pages_per_hour: float | None = None


class ContractReport(Record):
    format_version: Literal[1] = 1
    report_id: str
    contract_id: str
    detail_level: Detail
    contract_metadata: Metadata
    analysis_results: Results
    cost_summary: Costs
    processing_time: Times
    generated_timestamp: datetime | None
    risk_dashboard: Dashboard
    clauses: tuple[ClauseEntry, ...] | None
    """Null at the executive level."""

    def executive(self) -> "ContractReport":
        return self.model_copy(update={"detail_level": Detail.EXECUTIVE, "clauses": None})

    def at_rate(self, pages_per_hour: float) -> "ContractReport":
        """With the hours that a person would take, if the contract has pages."""
        pages = self.contract_metadata.page_count
        hours = round(pages / pages_per_hour, 1) if pages else None
        stated = {"human_equivalent_hours": hours, "pages_per_hour": pages_per_hour}
        times = self.processing_time.model_copy(update=stated)
        return self.model_copy(update={"processing_time": times})
