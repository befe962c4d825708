"""When a duty arises and by when it must be met, in the contract's words."""

import re

from veridict.analysis.agents.obligations.excerpts import excerpt, shorten
from veridict.analysis.agents.obligations.statements import Statement
from veridict.analysis.agents.obligations.wording import VERBS
from veridict.analysis.terms.patterns import joined, pattern

Range = tuple[int, int]

_EVENT = joined(r"""
    (?:(?:the|any|such|a|its|\S+'s?) )?(?:\w+ ){0,2}?
    (?:request|demand|termination|expir\w+|receipt|occurrence|completion|discovery|becoming|learning)
""")
_OPENING_TRIGGER = pattern(rf"""
    (?:^|(?<=[,;:•] )|(?<=that )|(?<=and )|(?<=but ))
    (?:if|in the event|in (?:the )?case|should|when|whenever|once
    |(?<!and )(?:after|following)(?! the effective date)
    |where(?! (?:\w+ly )?(?:possible|practic|applic|appropr))
    |upon(?! the terms| and subject)|to the extent(?! (?:\w+ )?(?:permi|possible|practic|applic))
    |(?:on|at) {_EVENT})\b
""")
_IN_WHICH_CASE = re.compile(r"\bin which (?:case|event),? $")
_INNER_TRIGGER = pattern(rf"""
    (?<!even )(?<!as )(?<!and )(?<!or )\b
    (?:if(?! any\b(?! \w)| applicable| necessary| possible| not\b)
    |in the event|whenever(?! possible)|when(?! due| and| as| \w+ed\b)
    |(?:upon|at) {_EVENT}|on (?:request|demand))\b
""")
_UNIT = r"(?:\b(?:days?|weeks?|months?|years?|hours?)\b'?|\[[^\]]{0,12}\]|\*{2,})"
_PERIOD = rf"(?:[\w\[\]*-]+ ){{0,5}}?{_UNIT}(?: (?:\w+ )?(?:days|months))?"
_MONTH = "(?:january|february|march|april|may|june|july|august|september|october|november|december)"
_DEADLINE = pattern(rf"""
    \b(?:(?:within|no more than(?= {_PERIOD} after)) {_PERIOD}
    |within (?:a reasonable (?:time|period)|the time|the (?:\w+ ){{1,3}}periods?)
    |(?:prior to|before) (?:\w+ing|the (?:later|earlier) of)\b
    |on or promptly after \w+|on the (?:first|last|\d+\w\w) (?:business )?day
    |^(?:[\w-]+ ){{1,2}}(?:days|months) (?:prior to|before|after) \w+
    |(?:not? later than|in no event (?:later|more) than|on or before|on or prior to|by the end of)
        [ ](?:the )?\S*[\w\]]
    |(?:at least|not? less than) {_PERIOD}(?= (?:prior|before|in advance|advance))
    |(?:by|before|prior to) (?:the )?(?:{_MONTH} \d+|\d+\w* (?:day|of|{_MONTH}))
    |(?<!immediately )(?<!days )(?:before|prior to) (?:the|each) (?:\w+ ){{0,2}}(?:closing|date)\b)
""")
_AT_ONCE = pattern(r"""
    \b(?:as (?:soon|promptly) as (?:is )?(?:\w+ly )?(?:practicable|possible|practical)
    |promptly|immediately(?! prior| preceding| before| available)|forthwith|without (?:\w+ )?delay)
""")
_COUNTED_FROM = pattern(r"""
    [ ](?:period )?(?:(?:starting|commencing) (?:from|on)|set forth|specified
    |of|after|from|following|prior to|before|upon|in advance of)\b
""")
_NOTICE = re.compile(r" (?:prior|advance)(?: written)? notice| in advance| thereafter| thereof")
_SIDE_CLAUSE = pattern(r"""
    \b(?:which|that|who|if|unless|except|provided|where|when|whereby|including|so long as
    |in the event|in order|to enable|(?<!be )(?:made|\w+ed) (?:in \w+ \w+ )?by)\b|;
""")
_PAUSE = pattern(r"""
    [;:•]|\.$|,(?!\d| \d{4})
    | (?:as provided|as set|provided|unless|except|if|but|in the event|to allow|to enable
    |by (?:wire|check|cheque)|via|in accordance|together with
    |in order|in the amount
    |so that|at the address|setting forth|showing|specifying|using)\b
""")
_WORD = re.compile(r"(?<= )(?:and|or) (?:shall |will )?(?:\w+ly )?(\w+)\b")
_IN_A_SERIES = re.compile(r"(?:,(?: [\w'-]+){1,2}){1,6},? (?:and/or|or|and) ")
_UNFINISHED = re.compile(r"\b(?:of|the|to|after|following|from|than|either|before|upon):? ?$")
_THEN = pattern(r"""
    , (?:then\b(?!.*\b(?:if|then|upon)\b)|(?:[\w-]+ ){1,3}(?:hereby|acknowledges)\b)
""")
_LIMB_END = re.compile(
    r";|\.$|,? (?:provided(?:,| that| however)|unless|except|in which|but(?! not lim))\b|$"
)
_LONGEST = 400


def opens_condition(bare: str, front: Range) -> bool:
    return _OPENING_TRIGGER.search(bare, *front) is not None


def opening_trigger(statement: Statement, front: Range) -> Range | None:
    """The condition among the words that come before a subject."""
    if case := _IN_WHICH_CASE.search(statement.bare, *front):
        return front[0], case.start()
    found = _OPENING_TRIGGER.search(statement.bare, *front)
    if not found or _closing_deadline(statement.bare, (front[0], found.start())):
        return None
    bare, end = statement.bare, front[1]
    timing = _closing_deadline(bare, (found.end(), end))
    # In "If, before Closing, Buyer objects", the time is part of the condition.
    if timing and bare.count(" ", _deadline_end(bare, timing, end), end) <= 2:
        end = timing.start()
    then = _THEN.search(bare, found.end(), end)
    return found.start(), then.start() if then else end


def inner_trigger(statement: Statement, predicate: Range, verb: int) -> Range | None:
    """The condition that follows "shall", unless it belongs to a side clause."""
    bare, (start, end) = statement.bare, predicate
    found = _INNER_TRIGGER.search(bare, start, end)
    if not found or found.start() > _main_end(bare, verb, end) or _joins(bare, verb, found.start()):
        return None
    if found.start() < verb:
        return found.start(), _phrase_end(bare, found.end(), verb)
    if found[0].startswith(("if", "in ", "when")):
        limb = _LIMB_END.search(bare, found.end(), end)
        return found.start(), limb.start() if limb else end
    return found.start(), _event_end(bare, found.end(), end)


def deadline(statement: Statement, front: Range, predicate: Range, verb: int) -> str | None:
    bare, (start, end) = statement.bare, predicate
    main = _main_end(bare, verb, end)
    trigger = opening_trigger(statement, front)
    after_trigger = trigger[1] if trigger else front[0]
    for words in (_DEADLINE, _AT_ONCE):
        found = words.search(bare, start, end)
        if found and found.start() < main and not _joins(bare, verb, found.start()):
            stop = _deadline_end(bare, found, verb if found.start() < verb else end)
            return shorten(statement.words(found.start(), stop), _LONGEST)
        found = _closing_deadline(bare, (after_trigger, front[1]))
        if found and (words is _AT_ONCE or found.re is words):
            stop = _deadline_end(bare, found, front[1])
            return shorten(statement.words(found.start(), stop), _LONGEST)
    return None


def quoted(statement: Statement, words: Range | None) -> str | None:
    return excerpt(statement.words(*words), _LONGEST) if words else None


def _closing_deadline(bare: str, front: Range) -> re.Match[str] | None:
    """A time limit that stands by itself before the subject, and not within a condition."""
    for words in (_DEADLINE, _AT_ONCE):
        for found in words.finditer(bare, *front):
            alone = bare.endswith((", ", "then ", "• ", "; ", "event ", "but "), 0, found.start())
            if alone or found.start() == front[0]:
                return found
    return None


def _main_end(bare: str, verb: int, end: int) -> int:
    side = _SIDE_CLAUSE.search(bare, verb, end)
    return side.start() if side else end


def _joins(bare: str, verb: int, phrase: int) -> bool:
    """Whether another act is joined on before a phrase, which may then belong to that alone."""
    acts = (m for m in _WORD.finditer(bare, verb + 24, phrase + 24) if m.start() < phrase)
    return "•" in bare[verb:phrase] or any(m[1] in VERBS for m in acts)


def _deadline_end(bare: str, found: re.Match[str], end: int) -> int:
    if found.re is _DEADLINE and not found[0].startswith(
        ("within", "at ", "no more", "not less", "no less")
    ):
        return _phrase_end(bare, found.end(), end)
    if notice := _NOTICE.match(bare, found.end(), end):
        return notice.end()
    counted = _COUNTED_FROM.match(bare, found.end(), end)
    if not counted or (found.re is _AT_ONCE and counted[0] in (" of", " from")):
        return found.end()
    return _phrase_end(bare, counted.end(), end)


def _event_end(bare: str, start: int, end: int) -> int:
    goes_on = bare.startswith((" of ", " or ", " by ", " from ", " aware", " and "), start)
    return _phrase_end(bare, start, end) if goes_on else start


def _phrase_end(bare: str, start: int, end: int) -> int:
    pause = _PAUSE.search(bare, start, end)
    while pause and (series := _IN_A_SERIES.match(bare, pause.start(), end)):
        if series[0].split()[1] in VERBS:
            break
        pause = _PAUSE.search(bare, series.end(), end)
    if pause and _UNFINISHED.search(bare, pause.start() - 12, pause.start()):
        pause = _LIMB_END.search(bare, pause.end(), end)
    end = pause.start() if pause else end
    acts = (m.start() for m in _WORD.finditer(bare, start, end) if m[1] in VERBS and m[0][0] == "a")
    return next(acts, end)
