"""The clause analysis agent: the few points of a clause that a lawyer would note."""

import re

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.obligations.actors import Actors
from veridict.analysis.agents.obligations.duties import duties
from veridict.analysis.agents.obligations.statements import Statement, statements
from veridict.analysis.agents.points.evidence import quotes_of, terms_in_words
from veridict.analysis.agents.points.rules import KEY_TERM, RULES
from veridict.analysis.agents.points.summary import summarise
from veridict.analysis.agents.points.wording import told
from veridict.analysis.agents.records import Point, PointType, Severity
from veridict.clauses.model import Clause

__all__ = ["read_points", "summarise"]

_DEFINES = re.compile(
    r'(?:the term |an? )?"?([\w -]{3,40}?)"?,? (?:shall mean|means)\b(?! the mea)'
)
_MOST = 4


def read_points(case: Case, clause: Clause) -> tuple[Point, ...] | None:
    """The weightiest few, in the order of the text. None for boilerplate."""
    read = statements(case, clause)
    if not read:
        return None
    points = filter(None, (_point(case, clause, statement) for statement in read))
    weightiest = sorted(points, key=lambda point: point.importance.rank)[:_MOST]
    return tuple(sorted(weightiest, key=lambda point: point.span))


def _point(case: Case, clause: Clause, statement: Statement) -> Point | None:
    quotes = quotes_of(case, clause, statement.span)
    kind = _kind(statement)
    best = any(quote.best and quote.bears_on(PointType.OBLIGATION) for quote in quotes)
    if kind is None and best and any(duties(statement, case.once(Actors))):
        kind = PointType.OBLIGATION, Severity.MEDIUM, 0
    if kind is None:
        return None
    finding_type, importance, focus = kind
    quotes = [quote for quote in quotes if quote.bears_on(finding_type)]
    if quotes and importance is not Severity.LOW:
        importance = min(importance, quotes[0].importance, key=lambda severity: severity.rank)
    typed = terms_in_words(quotes[0], statement.span) if quotes else ""
    return Point(
        span=statement.span,
        finding_type=finding_type,
        finding_text=typed or told(case, statement, focus),
        importance=importance,
    )


def _kind(statement: Statement) -> tuple[PointType, Severity, int] | None:
    """With where the telling words end. A lead-in is noted once, and not again for each item."""
    own = statement.bare[statement.own :]
    if defined := _DEFINES.match(own):
        key = KEY_TERM.fullmatch(defined[1])
        return (PointType.DEFINITION, Severity.MEDIUM, 0) if key else None
    for rule in RULES:
        if match := rule.search(own):
            return rule.type, rule.importance, statement.own + match.end()
    return None
