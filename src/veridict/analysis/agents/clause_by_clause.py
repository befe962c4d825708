"""Runs the built-in agents over a contract.

Comparison is not among them. It depends on the user's library, so it is added to the stored
analyses afterwards, and a change to the library reads nothing again.
"""

from dataclasses import replace

from veridict.analysis.agents.caps import read_caps
from veridict.analysis.agents.case import Case
from veridict.analysis.agents.definitions import read_gaps
from veridict.analysis.agents.obligations import read_obligations
from veridict.analysis.agents.points import read_points, summarise
from veridict.analysis.agents.records import ClauseAnalysis
from veridict.analysis.agents.risks import read_risks
from veridict.clauses.model import Clause


def analyse_clauses(case: Case) -> tuple[ClauseAnalysis, ...]:
    """One analysis for each clause of the outline, in order."""
    return tuple(_analyse(case, clause) for clause in case.outline.clauses)


def _analyse(case: Case, clause: Clause) -> ClauseAnalysis:
    kind = case.types[clause.index]
    analysis = ClauseAnalysis(
        clause=clause.index,
        clause_type=kind.clause_type,
        type_confidence=kind.confidence,
        runner_up=kind.runner_up,
        points=read_points(case, clause),
        obligations=read_obligations(case, clause),
        caps=read_caps(case, clause),
        risks=read_risks(case, clause),
        gaps=read_gaps(case, clause),
    )
    return replace(analysis, summary=summarise(case, analysis))
