"""The work that a worker process does towards one contract's own report."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.comparison import Library, Prevalence, profile_of, with_deviations
from veridict.analysis.agents.records import ClauseAnalysis
from veridict.analysis.findings import Finding
from veridict.jobs.messages import Beat
from veridict.jobs.tasks import allowance
from veridict.llm.ledger import Call
from veridict.results.assemble import Outcome, Source, tabulate
from veridict.results.documents import ReviewedFile
from veridict.results.risk import RiskSummary
from veridict.store import shapes
from veridict.store.packed import PackedContract
from veridict.store.report_shapes import APPRAISAL, Appraisal

if TYPE_CHECKING:
    from veridict.reports.contract.dossier import Dossier


@dataclass(frozen=True, slots=True)
class PackedCase:
    contract: PackedContract
    findings: Sequence[Finding]

    def unpack(self) -> Case:
        return Case(self.contract.unpack(), self.findings)


@dataclass(frozen=True, slots=True, kw_only=True)
class Papers:
    """What is stored of one contract, with the standards that it is held to."""

    case: PackedCase
    clauses: bytes | None
    """None if they are to be analysed again, as a lawyer has changed the findings."""
    library: Library
    compared: bool
    """Whether the clauses were compared with the library when language models heard them."""
    max_error: float


@dataclass(frozen=True, slots=True, kw_only=True)
class ReportOrder:
    file: ReviewedFile
    papers: Papers
    prevalence: Prevalence | None = None
    calls: Sequence[Call] = ()
    analysed_at: datetime | None = None


def appraise(id: str, outcome: Outcome, papers: Papers, rate: bool, beat: Beat) -> bytes:
    """In the shape `APPRAISAL`. The row has no path, as the contract may be given any."""
    case = _opened(papers, beat)
    source = Source("", case.contract.document, case.outline)
    row = tabulate(id, outcome, source, papers.case.findings, papers.max_error)
    risk = _risk(_dossier(ReportOrder(file=row.file, papers=papers), case)) if rate else None
    return APPRAISAL.pack(Appraisal(row, profile_of(case, papers.library), risk))


def rate(order: ReportOrder, beat: Beat) -> RiskSummary:
    return _risk(dossier_for(order, beat))


def dossier_for(order: ReportOrder, beat: Beat) -> "Dossier":
    return _dossier(order, _opened(order.papers, beat))


def write_report(order: ReportOrder, folder: Path, beat: Beat) -> RiskSummary | OSError:
    """A full disk is returned, because it must stop the run and not only this report."""
    from veridict.reports.contract.files import write_contract_report

    dossier = dossier_for(order, beat)
    try:
        return write_contract_report(dossier, folder)
    except OSError as error:
        return error


def _opened(papers: Papers, beat: Beat) -> Case:
    case = papers.case.unpack()
    beat(allowance(case.contract.document))
    return case


def _risk(dossier: "Dossier") -> RiskSummary:
    from veridict.reports.contract.build import contract_report, risk_summary

    return risk_summary(contract_report(dossier))


def _dossier(order: ReportOrder, case: Case) -> "Dossier":
    from veridict.reports.contract.dossier import Dossier

    papers = order.papers
    if papers.clauses is None:
        from veridict.analysis.agents.clause_by_clause import analyse_clauses

        analyses: Sequence[ClauseAnalysis] = analyse_clauses(case)
    else:
        analyses = shapes.CLAUSES.unpack(papers.clauses)
    return Dossier(
        file=order.file,
        document=case.contract.document,
        outline=case.outline,
        analyses=analyses if papers.compared else with_deviations(case, analyses, papers.library),
        max_error=papers.max_error,
        analysed_at=order.analysed_at,
        prevalence=order.prevalence,
        calls=order.calls,
    )
