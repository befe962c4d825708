"""When a duty arises, in the contract's words."""

import re

from veridict.analysis.agents.obligations.phrases import (
    LIMB_END,
    Range,
    joins,
    main_end,
    phrase_end,
)
from veridict.analysis.agents.obligations.statements import Statement
from veridict.analysis.agents.obligations.times import closing_time, time_end
from veridict.analysis.terms.patterns import joined, pattern

_EVENT = joined(r"""
    (?:(?:the|any|such|a|its|\S+'s?) )?(?:\w+ ){0,2}?
    (?:request|demand|termination|expir\w+|receipt|occurrence|completion|discovery|becoming|learning
    |receiving)
""")
_AS_SOON_AS = r"as soon as(?! (?:is |it is )?(?:\w+ly|possible|practic|may|feasible|can))"
_OPENING_TRIGGER = pattern(rf"""
    (?:^|(?<=[,;:•] )|(?<=that )|(?<=and )|(?<=but ))(?<!except • )
    (?:if(?! any,| applicable,| necessary,)|^provided that
    |in the event|in (?:the )?case|should|when|whenever|once
    |(?<!and )(?:after|following)(?! the effective date)
    |{_AS_SOON_AS}
    |where(?! (?:\w+ly )?(?:possible|practic|applic|appropr))
    |upon(?! the terms| and subject)|to the extent(?! (?:\w+ )?(?:permi|possible|practic|applic))
    |(?:on|at) {_EVENT})\b
""")
_IN_WHICH_CASE = re.compile(r"\bin which (?:case|event),? $")
_INNER_TRIGGER = pattern(rf"""
    (?<!even )(?<!as )(?<!and )(?<!and, )(?<!or )\b
    (?:if(?! any\b(?! \w)| applicable| necessary| possible| not\b)
    |in the event|whenever(?! possible)|when(?! due| and| as| \w+ed\b)
    |{_AS_SOON_AS}|(?:upon|at) {_EVENT}|on (?:request|demand))\b
""")
_THEN = pattern(r"""
    , (?:then\b(?!.*\b(?:if|then|upon)\b)|(?:[\w-]+ ){1,3}(?:hereby|acknowledges|is agreed)\b)
""")


def opens_condition(bare: str, front: Range) -> bool:
    return _OPENING_TRIGGER.search(bare, *front) is not None


def opening_trigger(statement: Statement, front: Range) -> Range | None:
    """The condition among the words that come before a subject."""
    if case := _IN_WHICH_CASE.search(statement.bare, *front):
        return front[0], case.start()
    found = _OPENING_TRIGGER.search(statement.bare, *front)
    if not found and (comma := statement.bare.rfind(", then", *front)) > 0:
        return front[0], comma
    if not found or closing_time(statement.bare, (front[0], found.start())):
        return None
    bare, end = statement.bare, front[1]
    timing = closing_time(bare, (found.end(), end))
    # In "If, before Closing, Buyer objects", the time is part of the condition.
    if timing and bare.count(" ", time_end(bare, timing, end), end) <= 2:
        end = timing.start()
    then = _THEN.search(bare, found.end(), end)
    return found.start(), then.start() if then else end


def inner_trigger(statement: Statement, predicate: Range, verb: int) -> Range | None:
    """The condition that follows "shall", unless it belongs to a side clause."""
    bare, (start, end) = statement.bare, predicate
    found = _INNER_TRIGGER.search(bare, start, end)
    if not found or found.start() > main_end(bare, verb, end) or joins(bare, verb, found.start()):
        return None
    if found.start() < verb:
        return found.start(), phrase_end(bare, found.end(), verb)
    if found[0].startswith(("if", "in ", "when", "as ")):
        limb = LIMB_END.search(bare, found.end(), end)
        return found.start(), limb.start() if limb else end
    return found.start(), _event_end(bare, found.end(), end)


def _event_end(bare: str, start: int, end: int) -> int:
    goes_on = bare.startswith((" of ", " or ", " by ", " from ", " aware", " and "), start)
    return phrase_end(bare, start, end) if goes_on else start
