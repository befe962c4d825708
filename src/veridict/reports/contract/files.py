"""The workspace's `contracts` folder: for each contract its detailed report, as JSON and HTML."""

from pathlib import Path

from veridict.reports.contract.build import contract_report, risk_summary
from veridict.reports.contract.dossier import Dossier
from veridict.reports.contract.formats import as_html, as_json
from veridict.reports.writing import make_folder, write_if_changed
from veridict.results.risk import RiskSummary, stored_at


def write_contract_report(dossier: Dossier, folder: Path) -> RiskSummary:
    report = contract_report(dossier)
    page = stored_at(report.contract_id, "html")
    make_folder((folder / page).parent)
    write_if_changed(folder / stored_at(report.contract_id, "json"), as_json(report))
    write_if_changed(folder / page, as_html(report))
    return risk_summary(report)
