"""Votes, confidence, cost and time, over the whole contract."""

import math
from collections.abc import Sequence
from statistics import fmean

from veridict.analysis.agents.precision import measured_precision
from veridict.analysis.agents.records import Agent
from veridict.llm.disclosure import disclosures
from veridict.reports.contract.dossier import Dossier
from veridict.reports.contract.record.clause import ClauseReport
from veridict.reports.contract.record.report import Costs, FormulaModel, Times, VotingStatistics
from veridict.reports.contract.votes import item_confidence


def voting_statistics(
    dossier: Dossier, clauses: Sequence[ClauseReport], redrawn: int
) -> VotingStatistics:
    votes = [clause.voting_analysis.vote_distribution for clause in clauses]
    return VotingStatistics(
        avg_votes_per_clause=_mean([vote.total_votes for vote in votes if vote.total_votes]),
        avg_convergence_rounds=_mean([vote.rounds_needed for vote in votes if vote.total_votes]),
        overall_confidence=_mean(
            [
                item_confidence(agent, item)
                for analysis in dossier.analyses
                for agent, items in analysis.by_agent().items()
                for item in items
            ]
        ),
        clauses_requiring_red_flag_retry=redrawn,
        clauses_flagged_suspicious=sum(vote.convergence_achieved is False for vote in votes),
        agent_precision={agent: measured_precision(agent) for agent in Agent},
        max_error=dossier.max_error,
        formula_model=_formula(dossier),
    )


def costs(dossier: Dossier, clauses: int) -> Costs:
    sent = disclosures(dossier.calls)
    known = [one.cost for one in sent if one.cost is not None]
    total = round(math.fsum(known), 6) if len(known) == len(sent) else None
    return Costs(
        voting_cost_usd=total,
        total_cost_usd=total,
        cost_per_clause=round(total / clauses, 6) if total is not None and clauses else None,
        model_calls={f"{one.model} at {one.host}": one.requests for one in sent},
    )


def times(dossier: Dossier) -> Times:
    seconds = round(math.fsum(call.seconds for call in dossier.calls), 1)
    return Times(voting_time_seconds=seconds if dossier.calls else None)


def _formula(dossier: Dossier) -> FormulaModel:
    """With leads in log-odds, MAKER's 1 / (1 + ((1-p)/p)^k) is 1 / (1 + e^-lead)."""
    cells = dossier.file.provisions.values()
    leads = [cell.lead for cell in cells if cell.settled and not cell.unmeasured]
    chance = math.prod(1 / (1 + math.exp(-lead)) for lead in leads)
    return FormulaModel(
        decisions=len(leads), chance_all_right=math.floor(chance * 1e4) / 1e4 if leads else None
    )


def _mean(figures: Sequence[float | None]) -> float | None:
    """None unless every figure is known."""
    known = [figure for figure in figures if figure is not None]
    return round(fmean(known), 2) if known and len(known) == len(figures) else None
