"""A clause's effect in a sentence or two, made of its own weightiest words."""

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.obligations.statements import statements
from veridict.analysis.agents.points.wording import told
from veridict.analysis.agents.records import ClauseAnalysis, Item, PointType


def summarise(case: Case, analysis: ClauseAnalysis) -> str | None:
    """None where no agent found anything that says what the clause does."""
    points = sorted(
        analysis.points or (),
        key=lambda point: (point.finding_type is PointType.EXCEPTION, point.importance.rank),
    )
    items: list[Item] = [*points, *(analysis.caps or ()), *(analysis.obligations or ())]
    read = statements(case, case.outline.clauses[analysis.clause])
    ranked = (s for item in items for s in read if s.span.overlaps(item.span))
    first = next(ranked, None)
    if first is None:
        return None
    # A rule told without its exception would be overstated, so an exception comes second.
    exceptions = [p.span for p in points if p.finding_type is PointType.EXCEPTION]
    others = (s for s in read if s is not first and any(map(s.span.overlaps, exceptions)))
    second = next(others, None) or next((s for s in ranked if s is not first), None)
    if second and first.items and first.items.overlaps(second.span):
        second = None
    chosen = sorted(filter(None, (first, second)), key=lambda statement: statement.span)
    sentences = (told(case, statement) for statement in chosen)
    return " ".join(words if words.endswith("…") else f"{words}." for words in sentences)
