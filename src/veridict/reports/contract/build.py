"""A dossier to its report."""

from collections import Counter

from veridict.reports.contract import statistics
from veridict.reports.contract.clauses import ClauseReports
from veridict.reports.contract.dashboard import dashboard
from veridict.reports.contract.dossier import Dossier
from veridict.reports.contract.issues import issues_of, raised_in
from veridict.reports.contract.key_findings import key_finding
from veridict.reports.contract.questions import key_terms, open_questions
from veridict.reports.contract.record.clause import ClauseEntry
from veridict.reports.contract.record.parts import Level
from veridict.reports.contract.record.report import ContractReport, Detail, Metadata, Results
from veridict.reports.contract.scoring import rating
from veridict.results.risk import Rating, RiskSummary, stored_at


def contract_report(dossier: Dossier) -> ContractReport:
    """At the detailed level."""
    reports = ClauseReports(dossier)
    clauses = list(reports)
    issues = issues_of(one for analysis in dossier.analyses for one in raised_in(analysis))
    findings = [key_finding(dossier, rank, issue) for rank, issue in enumerate(issues, 1)]
    questions = list(open_questions(dossier))
    severities = [issue[0].severity for issue in issues if issue[0].counts]
    overall = rating(severities, bool(questions), dossier.is_well_read)
    board = dashboard(dossier, issues, findings, questions)
    if overall is Rating.UNDETERMINED:
        board = board.model_copy(update={"overall_risk_score": None})
    levels = Counter(clause.risk_assessment.risk_level for clause in clauses)
    redrawn = sum(reports.was_redrawn(clause.sequence_number - 1) for clause in clauses)
    return ContractReport(
        report_id=f"report_{dossier.contract_id[:16]}",
        contract_id=dossier.contract_id,
        detail_level=Detail.DETAILED,
        contract_metadata=_metadata(dossier),
        analysis_results=Results(
            total_clauses_analyzed=len(clauses),
            clauses_flagged_critical=levels[Level.CRITICAL],
            clauses_flagged_high=levels[Level.HIGH],
            overall_risk_rating=overall,
            key_findings=tuple(findings),
            key_terms=tuple(key_terms(dossier)),
            open_questions=tuple(questions),
            voting_statistics=statistics.voting_statistics(dossier, clauses, redrawn),
        ),
        cost_summary=statistics.costs(dossier, len(clauses)),
        processing_time=statistics.times(dossier),
        generated_timestamp=dossier.analysed_at,
        risk_dashboard=board,
        clauses=tuple(ClauseEntry(clause_analysis=clause) for clause in clauses),
    )


def risk_summary(report: ContractReport) -> RiskSummary:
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
        report=stored_at(report.contract_id, "html"),
    )


def _metadata(dossier: Dossier) -> Metadata:
    file = dossier.file
    return Metadata(
        file_name=file.path,
        title=file.title,
        contract_type=file.contract_type or "Other",
        parties=tuple(party.name for party in file.parties),
        roles=tuple(party.role for party in file.parties),
        execution_date=file.agreement_date,
        jurisdiction=dossier.law,
        format=dossier.document.format,
        page_count=file.page_count,
    )
