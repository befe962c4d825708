"""The risk dashboard."""

from veridict.reports.contract.record.parts import Level, Record


class DashboardIssue(Record):
    clause: str
    clause_id: str
    issue: str
    severity: Level
    impact: str | None
    impact_usd: float | None
    priority: int
    """The issue's `rank` among the key findings, which hold its quotes."""


class Category(Record):
    score: float | None
    issues: tuple[DashboardIssue, ...]


class Categories(Record):
    financial_risk: Category
    legal_risk: Category
    operational_risk: Category


class Action(Record):
    priority: Level
    action: str
    rank: int | None
    estimated_hours: None = None
    involves_parties: tuple[str, ...] = ()


class Dashboard(Record):
    contract_id: str
    overall_risk_score: float | None
    risk_categories: Categories
    required_actions: tuple[Action, ...]
    risk_trend: None = None
    compared_to_baseline: str | None
