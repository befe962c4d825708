"""The agents' stored items, in the agents' published schemas."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from veridict.analysis.agents.records import (
    Agent,
    ClauseAnalysis,
    Deviation,
    Gap,
    Item,
    Severity,
)
from veridict.reports.contract import phrases
from veridict.reports.contract.dossier import Dossier
from veridict.reports.contract.issues import Raised, counts_towards_score
from veridict.reports.contract.record.outputs import (
    CapOutput,
    DeviationOutput,
    GapOutput,
    ObligationOutput,
    Outputs,
    PointOutput,
    RiskOutput,
    RiskRating,
)
from veridict.reports.contract.record.parts import Agreement, Voted
from veridict.reports.contract.votes import (
    BUILT_IN,
    field_count,
    item_confidence,
    item_status,
)

ItemT = TypeVar("ItemT", bound=Item)
VotedT = TypeVar("VotedT", bound=Voted)

_RISK_RATINGS: dict[Severity, RiskRating] = {
    Severity.CRITICAL: "critical_issues",
    Severity.HIGH: "significant_issues",
    Severity.MEDIUM: "minor_issues",
    Severity.LOW: "minor_issues",
}


def outputs(
    dossier: Dossier, analysis: ClauseAnalysis, raised: Sequence[Raised], doubts: Sequence[str]
) -> Outputs:
    """`doubts` are the reasons for a lawyer to look at this clause again."""

    def each(
        agent: Agent,
        items: Sequence[ItemT] | None,
        shape: type[VotedT],
        more: Callable[[ItemT], dict[str, object]] = lambda item: {},
    ) -> tuple[VotedT, ...] | None:
        if items is None:
            return None
        return tuple(published(dossier, agent, item, shape, **more(item)) for item in items)

    def usage(gap: Gap) -> dict[str, object]:
        return {"context_usage": dossier.document.cut(gap.span)}

    def comparison(deviation: Deviation) -> dict[str, object]:
        return {
            "actual_language": dossier.document.cut(deviation.span),
            "impact": phrases.favouring(deviation.favours),
            "market_prevalence": dossier.prevalence_of(deviation),
        }

    gravest = _gravest([item.severity for item in raised if item.counts])
    return Outputs(
        clause_id=dossier.clause_id(analysis.clause),
        agents=tuple(analysis.by_agent()),
        findings=each(Agent.CLAUSE_ANALYSIS, analysis.points, PointOutput),
        summary=analysis.summary,
        risk_level=gravest or "informational",
        clarification_required=bool(doubts),
        clarification_note=" ".join(doubts) or None,
        execution_timestamp=dossier.analysed_at,
        model_used=", ".join(_jurors(analysis)),
        obligations=each(Agent.OBLIGATIONS, analysis.obligations, ObligationOutput),
        caps=each(Agent.CAPS, analysis.caps, CapOutput),
        no_cap_found=_found_none(analysis, Agent.CAPS, analysis.caps),
        risks_identified=each(Agent.RISKS, analysis.risks, RiskOutput),
        overall_risk_rating=_risk_rating(dossier, analysis),
        undefined_terms=each(Agent.DEFINITIONS, analysis.gaps, GapOutput, usage),
        all_terms_defined=_found_none(analysis, Agent.DEFINITIONS, analysis.gaps),
        deviations_from_standard=each(
            Agent.COMPARISON, analysis.deviations, DeviationOutput, comparison
        ),
    )


def published(
    dossier: Dossier, agent: Agent | None, item: Item, shape: type[VotedT], **more: object
) -> VotedT:
    """Takes from the item the fields that the schema names."""
    return shape.model_validate(
        {
            **vars(item),
            **dossier.cite(item.span),
            **more,
            "confidence": item_confidence(agent, item) if agent else None,
            "status": item_status(item),
            "votes": tuple(map(field_count, item.votes)),
        }
    )


def _found_none(
    analysis: ClauseAnalysis, agent: Agent, items: Sequence[Item] | None
) -> bool | None:
    """None if the agent did not run, or if the answer hangs on an open vote."""
    if items is None:
        return None
    if any(map(counts_towards_score, items)):
        return False
    unheard = any(vote.field == agent and not vote.decided for vote in analysis.completeness)
    disputed = any(item_status(item) is Agreement.UNDECIDED for item in items)
    return None if unheard or disputed else True


def _risk_rating(dossier: Dossier, analysis: ClauseAnalysis) -> RiskRating | None:
    risks = filter(counts_towards_score, analysis.risks or ())
    if gravest := _gravest([risk.severity for risk in risks]):
        return _RISK_RATINGS[gravest]
    sure = _found_none(analysis, Agent.RISKS, analysis.risks) and dossier.is_well_read
    return "clean" if sure else None


def _gravest(severities: Sequence[Severity]) -> Severity | None:
    return min(severities, key=lambda severity: severity.rank, default=None)


def _jurors(analysis: ClauseAnalysis) -> list[str]:
    ballots = (ballot for vote in analysis.completeness for ballot in vote.tally.ballots)
    return list(dict.fromkeys([BUILT_IN, *(ballot.juror for ballot in ballots)]))
