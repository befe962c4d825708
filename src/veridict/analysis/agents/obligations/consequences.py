"""What the contract says follows if a duty is broken."""

import re
from collections.abc import Sequence

from veridict.analysis.agents.obligations.excerpts import excerpt
from veridict.analysis.agents.obligations.statements import Statement
from veridict.analysis.terms.patterns import pattern

_FAILING_WHICH = re.compile(r"\bfailing which\b")
_FAILURE = pattern(r"""
    ^(?:(?:if|in the event|should)\b[^,]{0,60}?\b(?:fails? to|(?:does|do) not)
    |(?:[\w']+ ){0,3}failure (?:(?:by|of) [^,]{1,30}? )?to) (?:so |\w+ly )?(?P<act>do so|\w+)
""")
_VOID = pattern(r"""
    \b(?:any|an?) (?:such )?(?:attempt|purported|assignment|transfer)[^;]{0,240}
    \b(?:void|of no (?:\w+ )?(?:force|effect))
""")
_LATE = pattern(r"""
    ^(?=.{0,120}\b(?:late|overdue|past due|not (?:paid|received|made)|unpaid|fails to pay)\b)
    .{0,300}\b(?:interest|late (?:payment )?(?:fee|charge))
""")
_NEXT_FEW = 2
_LONGEST = 300


def consequence(statements: Sequence[Statement], verb: int, forbids: bool) -> str | None:
    """For a duty in the first of the statements: there, or in those just after it."""
    own, *later = statements[: _NEXT_FEW + 1]
    act = own.bare[verb : verb + 60].replace(",", " ").split()[:4]
    if failing := _FAILING_WHICH.search(own.bare, verb):
        return excerpt(own.words(failing.start()), _LONGEST)
    transfers = forbids and not {"assign", "transfer"}.isdisjoint(act)
    if transfers and (void := _VOID.search(own.bare, verb)):
        return excerpt(own.words(void.start()), _LONGEST)
    for statement in later:
        failure = None if forbids else _FAILURE.match(statement.bare)
        if (
            (failure and failure["act"] in (act[0], "do so" if statement is later[0] else ""))
            or (transfers and _VOID.search(statement.bare))
            or (not forbids and not {"pay", "paid"}.isdisjoint(act) and _LATE.match(statement.bare))
        ):
            return excerpt(statement.words(), _LONGEST)
    return None
