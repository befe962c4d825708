"""A sentence as it is told in a point or a summary."""

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.obligations.actors import Actors
from veridict.analysis.agents.obligations.excerpts import (
    excerpt,
    limits_in,
    shorten,
    without_padding,
)
from veridict.analysis.agents.obligations.heads import heads
from veridict.analysis.agents.obligations.statements import Statement


def told(case: Case, statement: Statement, length: int, focus: int = 0) -> str:
    """With its lead-in and its list. A long opening is cut, never the clause that is in focus."""
    own = statement.own
    found = [head for head in heads(statement, case.once(Actors)) if head.modal[0] >= own]
    starts = [head.start for head in found if not head.subordinate]
    first = next((start for start in starts if start >= own), own)
    main = max(first, max((start for start in starts if start < focus), default=own))
    if main == own and focus > own + length:
        main = max(own, statement.bare.rfind(", ", own, focus - length // 2) + 2)
    lead_in = "" if statement.bare.startswith('"', own) else statement.words(0, own)
    stands_alone = found and found[0].subject and found[0].start == first
    stands_alone = stands_alone and not found[0].borrowed and statement.cased[own].isupper()
    lead_in = limits_in(lead_in) if stands_alone else without_padding(lead_in)
    items = case.cut(statement.items).split() if statement.items else []
    pieces = [
        _opening(lead_in, length // 2),
        _opening(statement.words(own, main), length * 2 // 3),
        shorten(" ".join([statement.words(main), *items]), length),
    ]
    return excerpt(" ".join(filter(None, pieces)), 4 * length)


def _opening(words: str, length: int) -> str:
    """Keeps the last words too, where a lead-in has its "shall not"."""
    if len(words) <= 2 * length:
        return words
    return (
        f"{shorten(words, length).removesuffix(' …')} … {words[-length // 2 :].partition(' ')[2]}"
    )
