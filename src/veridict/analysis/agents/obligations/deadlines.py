"""By when a duty must be met, in the contract's words."""

from veridict.analysis.agents.obligations.excerpts import shorten
from veridict.analysis.agents.obligations.phrases import Range, joined_acts, joins, main_end
from veridict.analysis.agents.obligations.statements import Statement
from veridict.analysis.agents.obligations.times import (
    AT_ONCE,
    DEADLINE,
    SET_TIME,
    describes,
    standing_alone,
    time_end,
)
from veridict.analysis.agents.obligations.triggers import opening_trigger
from veridict.analysis.terms.patterns import pattern

_OUTER_LIMIT = pattern(r"""
    \((?:and|but),? (?:in (?:any|no|all) (?:event|case)s?|not? later|within)[^()]*
    (?:\([^()]*\)[^()]*){0,4}\)
""")
_LONGEST = 1000
_NEAR = 120


def deadline(statement: Statement, front: Range, predicate: Range, verb: int) -> str | None:
    """A time limit if there is one; else "promptly" or the like; else a set or recurring time."""
    bare, (start, end) = statement.bare, predicate
    main = main_end(bare, verb, end)
    trigger = opening_trigger(statement, front)
    opening = (trigger[1] if trigger else front[0], front[1])
    for words in (DEADLINE, AT_ONCE, SET_TIME):
        found = words.search(bare, start, end)
        own = found and found.start() < main and not describes(bare, found)
        if found and own and not joins(bare, verb, found.start()):
            stop = time_end(bare, found, verb if found.start() < verb else end)
            time = _with_outer_limit(statement, (found.start(), stop), main)
            later = None if words is DEADLINE else _later_deadline(statement, verb, main, end)
            return f"{time} … {later}" if later and time not in later else time
        if found := standing_alone(words, bare, opening):
            stop = time_end(bare, found, front[1])
            return _with_outer_limit(statement, (found.start(), stop), front[1])
    return _later_deadline(statement, verb, main, end)


def _with_outer_limit(statement: Statement, time: Range, end: int) -> str:
    """As in "promptly tell Buyer (and in any event within a day)"."""
    words = shorten(statement.words(*time), _LONGEST)
    limit = _OUTER_LIMIT.search(statement.words(time[0], min(end, time[1] + _NEAR)))
    return f"{words} … {limit[0]}" if limit and limit[0] not in words else words


def _later_deadline(statement: Statement, verb: int, main: int, end: int) -> str | None:
    """The time limit of a joined act, as in "shall sign the proof and return it within a day"."""
    bare = statement.bare
    found = DEADLINE.search(bare, verb, main) or AT_ONCE.search(bare, verb, main)
    acts = joined_acts(bare, verb, found.start()) if found else []
    if not (found and acts) or found.start() - acts[-1].start() > _NEAR or describes(bare, found):
        return None
    return _with_outer_limit(statement, (found.start(), time_end(bare, found, end)), main)
