"""The key findings by category, with scores and what is to be done."""

from collections.abc import Iterator, Sequence

from veridict.analysis.agents.records import Agent, RiskArea
from veridict.reports import wording
from veridict.reports.contract import phrases
from veridict.reports.contract.dossier import Dossier
from veridict.reports.contract.issues import Issue
from veridict.reports.contract.record.dashboard import (
    Action,
    Categories,
    Category,
    Dashboard,
    DashboardIssue,
)
from veridict.reports.contract.record.parts import Level
from veridict.reports.contract.record.report import KeyFinding, OpenQuestion, Query
from veridict.reports.contract.scoring import score


def dashboard(
    dossier: Dossier,
    issues: Sequence[Issue],
    findings: Sequence[KeyFinding],
    questions: Sequence[OpenQuestion],
) -> Dashboard:
    counted = [issue[0] for issue in issues if issue[0].counts]

    def category(area: RiskArea) -> Category:
        return Category(
            score=score((one.severity for one in counted if one.area is area), bool(questions)),
            issues=tuple(
                _entry(finding)
                for finding in findings
                if finding.scored and finding.category is area
            ),
        )

    return Dashboard(
        contract_id=dossier.contract_id,
        overall_risk_score=score((one.severity for one in counted), bool(questions)),
        risk_categories=Categories(
            financial_risk=category(RiskArea.FINANCIAL),
            legal_risk=category(RiskArea.LEGAL),
            operational_risk=category(RiskArea.OPERATIONAL),
        ),
        required_actions=tuple(_actions(findings, questions)),
        compared_to_baseline=_baseline(dossier),
    )


def _entry(finding: KeyFinding) -> DashboardIssue:
    place = finding.evidence[0]
    citation = wording.citation(place.section, place.page)
    return DashboardIssue(
        clause=" ".join(filter(None, (place.section, place.clause_title))) or citation or "Text",
        clause_id=finding.clause_id,
        issue=finding.finding,
        severity=finding.risk_level,
        impact=phrases.favouring(finding.favours),
        impact_usd=finding.financial_impact_usd,
        priority=finding.rank,
    )


def _actions(findings: Sequence[KeyFinding], questions: Sequence[OpenQuestion]) -> Iterator[Action]:
    for question in questions:
        if question.kind is Query.READING:
            action = f"Check the original. {question.subject}: {question.question}"
            yield Action(priority=Level.HIGH, action=action, rank=None)
    for finding in findings:
        if finding.scored and finding.risk_level is not Level.LOW and finding.recommendation:
            parties = (*finding.favours, *filter(None, [finding.affected_party]))
            yield Action(
                priority=finding.risk_level,
                action=finding.recommendation,
                rank=finding.rank,
                involves_parties=tuple(dict.fromkeys(parties)),
            )
    if left := sum(question.kind is not Query.READING for question in questions):
        action = f"Decide {wording.counted(left, 'open question')}."
        yield Action(priority=Level.MEDIUM, action=action, rank=None)


def _baseline(dossier: Dossier) -> str | None:
    compared = [a.deviations for a in dossier.analyses if Agent.COMPARISON in a.by_agent()]
    if not compared:
        return None
    return (
        f"Departs from the clause library in {sum(map(bool, compared))} of "
        f"{wording.counted(len(compared), 'clause')} compared."
    )
