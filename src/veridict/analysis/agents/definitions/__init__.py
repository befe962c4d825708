"""The definitions agent: terms that are used but not defined, and references that lead nowhere."""

from collections import defaultdict

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.definitions.dead_references import dead_references
from veridict.analysis.agents.definitions.undefined_terms import undefined_terms
from veridict.analysis.agents.records import Gap
from veridict.clauses.model import Clause, Part

__all__ = ["read_gaps"]


def read_gaps(case: Case, clause: Clause) -> tuple[Gap, ...] | None:
    if clause.part not in (Part.BODY, Part.EXHIBIT) or not case.sentences(clause):
        return None
    return tuple(case.once(_gaps_by_clause).get(clause.index, ()))


def _gaps_by_clause(case: Case) -> dict[int, list[Gap]]:
    found: defaultdict[int, list[Gap]] = defaultdict(list)
    for gap in sorted([*undefined_terms(case), *dead_references(case)], key=lambda gap: gap.span):
        found[case.outline.clause_at(gap.span.start).index].append(gap)
    return found
