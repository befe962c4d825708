"""The workspace's `contracts` folder: for each contract its detailed report, as JSON and HTML."""

from collections import Counter
from pathlib import Path

from veridict.reports.contract.build import contract_report
from veridict.reports.contract.dossier import Dossier
from veridict.reports.contract.formats import as_html, as_json
from veridict.reports.contract.record.parts import Level
from veridict.reports.writing import make_folder, write_if_changed
from veridict.results.risk import RiskSummary, stored_at


def write_contract_report(dossier: Dossier, folder: Path) -> RiskSummary:
    report = contract_report(dossier)
    page = stored_at(report.contract_id, "html")
    make_folder((folder / page).parent)
    write_if_changed(folder / stored_at(report.contract_id, "json"), as_json(report))
    write_if_changed(folder / page, as_html(report))
    results = report.analysis_results
    scored = [finding for finding in results.key_findings if finding.scored]
    levels = Counter(finding.risk_level for finding in scored)
    return RiskSummary(
        rating=results.overall_risk_rating,
        score=report.risk_dashboard.overall_risk_score,
        critical=levels[Level.CRITICAL],
        high=levels[Level.HIGH],
        medium=levels[Level.MEDIUM],
        low=levels[Level.LOW],
        open_questions=len(results.open_questions),
        headline=next((finding.finding for finding in scored), None),
        report=page,
    )
