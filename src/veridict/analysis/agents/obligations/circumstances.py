"""When a duty arises and by when it must be met, in the contract's words."""

import re

from veridict.analysis.agents.obligations.excerpts import excerpt, shorten
from veridict.analysis.agents.obligations.statements import ITEM, Statement
from veridict.analysis.agents.obligations.wording import VERBS
from veridict.analysis.terms.patterns import joined, pattern

Range = tuple[int, int]

_EVENT = joined(r"""
    (?:(?:the|any|such|a|its|\S+'s?) )?(?:\w+ ){0,2}?
    (?:request|demand|termination|expir\w+|receipt|occurrence|completion|discovery|becoming|learning
    |receiving)
""")
_OPENING_TRIGGER = pattern(rf"""
    (?:^|(?<=[,;:•] )|(?<=that )|(?<=and )|(?<=but ))(?<!except • )
    (?:if(?! any,| applicable,| necessary,)|^provided that
    |in the event|in (?:the )?case|should|when|whenever|once
    |(?<!and )(?:after|following)(?! the effective date)
    |as soon as(?! (?:is )?(?:\w+ly|possible|practic|may|feasible|can))
    |where(?! (?:\w+ly )?(?:possible|practic|applic|appropr))
    |upon(?! the terms| and subject)|to the extent(?! (?:\w+ )?(?:permi|possible|practic|applic))
    |(?:on|at) {_EVENT})\b
""")
_IN_WHICH_CASE = re.compile(r"\bin which (?:case|event),? $")
_INNER_TRIGGER = pattern(rf"""
    (?<!even )(?<!as )(?<!and )(?<!and, )(?<!or )\b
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
    |(?:prior to|before) (?:\w+ing|shipment|delivery|publication
        |the (?:later|earlier) of)\b
    |in any event prior to \w+|on or promptly after \w+
    |on the (?:first|last|\d+\w\w) (?:business )?day
    |^(?:[\w-]+ ){{1,2}}(?:days|months) (?:prior to|before|after) \w+
    |(?:not? later than|in no event (?:later|more) than|on or before|on or prior to|by the end of)
        (?:: •)?[ ](?:the )?\S*[\w\]]
    |(?:at least|not? less than) {_PERIOD}(?= (?:prior|before|in advance|advance))
    |(?:by|before|prior to) (?:the )?(?:{_MONTH} \d+|\d+\w* (?:day|of|{_MONTH}))
    |(?<!immediately )(?<!days )(?:before|prior to) (?:the|each) (?:\w+ ){{0,2}}(?:closing|date)\b)
""")
_AT_ONCE = pattern(r"""
    \b(?:as (?:soon|promptly) as (?:is )?(?:\w+ly )?(?:practicable|possible|practical)
    |promptly|immediately(?! prior| preceding| before| available)|forthwith|without (?:\w+ )?delay)
""")
_SET_TIME = pattern(r"""
    \b(?:(?:(?:at|on)(?: or prior to| or before)?|prior to|before)
        [ ](?:the )?(?:closing|effective time)(?: date| time)?\b
    |(?<=\w )(?<!than )(?:\d+|ten|fifteen|thirty|sixty|ninety) (?:\w+ )?days
        (?= (?:after|from|following|before|prior to) )
    |at the (?:end|close|beginning|start) of (?:each|every) (?:\w+ )?(?:week|month|quarter|year)\b
    |on an? (?:daily|weekly|monthly|quarterly|semi-annual|annual|yearly) basis
    |(?:at least |not? less (?:\w+ )?than )?
        (?:(?:once|twice) (?:a|per|each|every) (?:\w+ )??(?:week|month|quarter|year)\b
        |(?:semi-)?annually|(?:daily|weekly|monthly|quarterly)
            (?=[,;.]|$| (?:in|to|on|by|and|with)\b)))
""")
# "Stock held at the Closing" and "for 30 days after" describe something, and time no act.
_NOT_A_SET_TIME = pattern(r"""
    \b(?:for|of|until|than|least|to|during|the|first|period|immediately|outstanding
    |effect|held|[a-z]+ty|\w+(?<!meet)(?<!writ)ing
    |(?!paid|deliver|provid|submitt|invoic)\w+ed) $
""")
_HAPPENED = re.compile(r"\b(?:occurring|arising|existing|accru\w+|incurred|ending) (?:\w+ or )?$")
_OUTER_LIMIT = pattern(r"""
    \((?:and|but),? (?:in (?:any|no|all) (?:event|case)s?|not? later|within)[^()]*
    (?:\([^()]*\)[^()]*){0,4}\)
""")
_COUNTED_FROM = pattern(r"""
    [ ](?:period )?(?:(?:starting|commencing) (?:from|on)|set forth|specified
    |of|after|from|following|prior to|before|upon|in advance of)\b
""")
_NOTICE = re.compile(r" (?:prior|advance)(?: written)? notice| in advance| thereafter| thereof")
_SIDE_CLAUSE = pattern(r"""
    \b(?:which|that|who|if|unless|except|provided|where|when|whereby|including|so long as
    |in the event|in order|to enable|(?<!and )(?:shall|will)(?! cause| procure)
    |(?<!be )(?<!as )(?!specified|designated)(?:made|\w+ed) (?:in \w+ \w+ )?by)\b|;
""")
_PAUSE = pattern(r"""
    [;:•]|\.$|,(?!\d| \d{4})
    | (?:as provided|as set|provided|unless|except|if|but|in the event|to allow|to enable
    |accompanied by|by (?:wire|check|cheque)|via|in accordance|together with
    |in order|in the amount|whether(?! or)|and to
    |so that|at the address|setting forth|showing|specifying|using)\b
""")
_ASIDE_ENDS = re.compile(r", \D")
_WORD = re.compile(r"(?<= )(?:and|or) (?:shall |will )?(?:\w+ly )?(\w+)\b")
_IN_A_SERIES = re.compile(r"(?:,(?: [\w'-]+){1,2}){1,6},? (?:and/or|or|and) ")
_UNFINISHED = re.compile(
    r"\b(?:of|the|to|after|following|from|than|either|before|upon|or|and):? ?$"
)
_THEN = pattern(r"""
    , (?:then\b(?!.*\b(?:if|then|upon)\b)|(?:[\w-]+ ){1,3}(?:hereby|acknowledges|is agreed)\b)
""")
_LIMB_END = pattern(r"""
    ;|\.$|,? (?:provided(?:,| that| however)|unless|except|in which|but(?! not lim))\b
    |(?<!limited), to (?!the|an?\b|any|its)|$
""")
_LONGEST = 1000
_NEAR = 120


def opens_condition(bare: str, front: Range) -> bool:
    return _OPENING_TRIGGER.search(bare, *front) is not None


def opening_trigger(statement: Statement, front: Range) -> Range | None:
    """The condition among the words that come before a subject."""
    if case := _IN_WHICH_CASE.search(statement.bare, *front):
        return front[0], case.start()
    found = _OPENING_TRIGGER.search(statement.bare, *front)
    if not found and (comma := statement.bare.rfind(", then", *front)) > 0:
        return front[0], comma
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
    """A time limit if there is one; else "promptly" or the like; else a set or recurring time."""
    bare, (start, end) = statement.bare, predicate
    main = _main_end(bare, verb, end)
    trigger = opening_trigger(statement, front)
    opening = (trigger[1] if trigger else front[0], front[1])
    for words in (_DEADLINE, _AT_ONCE, _SET_TIME):
        found = words.search(bare, start, end)
        own = found and found.start() < main and not _describes(bare, found)
        if found and own and not _joins(bare, verb, found.start()):
            stop = _deadline_end(bare, found, verb if found.start() < verb else end)
            time = _with_outer_limit(statement, (found.start(), stop), main)
            later = None if words is _DEADLINE else _later_deadline(statement, verb, main, end)
            return f"{time} … {later}" if later and time not in later else time
        if found := _standing_alone(words, bare, opening):
            stop = _deadline_end(bare, found, front[1])
            return _with_outer_limit(statement, (found.start(), stop), front[1])
    return _later_deadline(statement, verb, main, end)


def quoted(statement: Statement, words: Range | None) -> str | None:
    return excerpt(statement.words(*words), _LONGEST) if words else None


def _describes(bare: str, time: re.Match[str]) -> bool:
    before = bare[max(0, time.start() - 20) : time.start()]
    if time.re is _SET_TIME and time[0].startswith(("prior", "before")):
        return not before.endswith(", ")
    if time.re is _SET_TIME:
        return _NOT_A_SET_TIME.search(before) is not None
    return _HAPPENED.search(before) is not None


def _with_outer_limit(statement: Statement, time: Range, end: int) -> str:
    """As in "promptly tell Buyer (and in any event within a day)"."""
    words = shorten(statement.words(*time), _LONGEST)
    limit = _OUTER_LIMIT.search(statement.words(time[0], min(end, time[1] + _NEAR)))
    return f"{words} … {limit[0]}" if limit and limit[0] not in words else words


def _later_deadline(statement: Statement, verb: int, main: int, end: int) -> str | None:
    """A joined act's time limit, quoted with that act because it may not hold for the first."""
    bare = statement.bare
    found = _DEADLINE.search(bare, verb, main) or _AT_ONCE.search(bare, verb, main)
    acts = [m for m in _WORD.finditer(bare, verb, found.start()) if m[1] in VERBS] if found else []
    if not found or not acts or found.start() - acts[-1].start() > _NEAR:
        return None
    return shorten(statement.words(acts[-1].start(1), _deadline_end(bare, found, end)), _LONGEST)


def _closing_deadline(bare: str, front: Range) -> re.Match[str] | None:
    return _standing_alone(_DEADLINE, bare, front) or _standing_alone(_AT_ONCE, bare, front)


def _standing_alone(words: re.Pattern[str], bare: str, front: Range) -> re.Match[str] | None:
    """A time that stands by itself before the subject, and not within a condition."""
    for found in words.finditer(bare, *front):
        alone = bare.endswith((", ", "then ", "• ", "; ", "event ", "but "), 0, found.start())
        in_a_list = ITEM in bare[found.end() : front[1] - len("• ")]
        if (alone and not in_a_list) or found.start() == front[0]:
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
    if ITEM in found[0]:
        return end
    # An aside ends at its second comma, even if a series follows.
    if bare.endswith(", ", 0, found.start()) and _ASIDE_ENDS.match(bare, found.end()):
        return found.end()
    if found.re is _DEADLINE and not found[0].startswith(
        ("within", "at ", "no more", "not less", "no less")
    ):
        return _phrase_end(bare, found.end(), end)
    if found.re is _SET_TIME and not found[0].endswith("days"):
        return found.end()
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
