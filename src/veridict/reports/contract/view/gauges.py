"""The risk dashboard."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from veridict.reports import wording
from veridict.reports.contract.record.dashboard import Category
from veridict.reports.contract.record.parts import Level
from veridict.reports.contract.record.report import ContractReport
from veridict.results.risk import RATINGS, Rating


@dataclass(frozen=True, slots=True)
class Gauge:
    name: str
    level: str
    """Names its colour."""
    score: float | None
    note: str


def verdict(report: ContractReport) -> Gauge:
    results = report.analysis_results
    overall, issues = results.overall_risk_rating, sum(f.scored for f in results.key_findings)
    notes = [wording.counted(issues, "issue") if issues else "No issue found"]
    if results.open_questions:
        notes.append(wording.counted(len(results.open_questions), "open question"))
    note = ", ".join(notes) + (". Not cleared." if overall is Rating.UNDETERMINED else "")
    return Gauge(RATINGS[overall], overall.lower(), report.risk_dashboard.overall_risk_score, note)


def gauges(report: ContractReport) -> list[Gauge]:
    categories = report.risk_dashboard.risk_categories
    return [
        _gauge("Financial", categories.financial_risk),
        _gauge("Legal", categories.legal_risk),
        _gauge("Operational", categories.operational_risk),
    ]


def _gauge(name: str, category: Category) -> Gauge:
    levels = [entry.severity for entry in category.issues]
    gravest = next((level.lower() for level in Level if level in levels), "none_found")
    nothing = "None found" if category.score is not None else "None found, not cleared"
    return Gauge(name, gravest, category.score, _by_level(levels) or nothing)


def _by_level(levels: Sequence[Level]) -> str:
    counts = Counter(levels)
    return ", ".join(f"{counts[level]}\xa0{level.lower()}" for level in Level if counts[level])
