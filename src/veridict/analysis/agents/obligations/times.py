"""The phrases that name a time: "within ten days", "promptly", "at the Closing"."""

import re

from veridict.analysis.agents.obligations.phrases import Range, phrase_end
from veridict.analysis.agents.obligations.statements import ITEM
from veridict.analysis.terms.patterns import pattern

_UNIT = r"(?:\b(?:days?|weeks?|months?|years?|hours?)\b'?|\[[^\]]{0,12}\]|\*{2,})"
_PERIOD = rf"(?:[\w\[\]*-]+ ){{0,5}}?{_UNIT}(?: (?:\w+ )?(?:days|months))?"
_MONTH = "(?:january|february|march|april|may|june|july|august|september|october|november|december)"
DEADLINE = pattern(rf"""
    \b(?:(?:within|no more than(?= {_PERIOD} after)) {_PERIOD}
    |within (?:a reasonable (?:time|period)|the time(?: ?(?:frame|line|limit|period)s?)?
        |the (?:\w+ ){{1,3}}periods?)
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
AT_ONCE = pattern(r"""
    \b(?:as (?:soon|promptly) as (?:is )?(?:\w+ly )?(?:practicable|possible|practical)
    |promptly|immediately(?! prior| preceding| before| available)|forthwith|without (?:\w+ )?delay)
""")
SET_TIME = pattern(r"""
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
_HAPPENED = pattern(r"""
    \b(?:occurring|arising|existing|accru\w+|incurred|ending|stay|remain) (?:\w+ or )?$
""")
_COUNTED_FROM = pattern(r"""
    [ ](?:period )?(?:(?:starting|commencing) (?:from|on)|set forth|specified
    |of|after|from|following|prior to|before|upon|in advance of)\b
""")
_NOTICE = re.compile(r" (?:prior|advance)(?: written)? notice| in advance| thereafter| thereof")
_ASIDE_ENDS = re.compile(r", \D")


def describes(bare: str, time: re.Match[str]) -> bool:
    before = bare[max(0, time.start() - 20) : time.start()]
    if time.re is SET_TIME and time[0].startswith(("prior", "before")):
        return not before.endswith(", ")
    if time.re is SET_TIME:
        return _NOT_A_SET_TIME.search(before) is not None
    return _HAPPENED.search(before) is not None


def closing_time(bare: str, front: Range) -> re.Match[str] | None:
    return standing_alone(DEADLINE, bare, front) or standing_alone(AT_ONCE, bare, front)


def standing_alone(words: re.Pattern[str], bare: str, front: Range) -> re.Match[str] | None:
    """A time that stands by itself before the subject, and not within a condition."""
    for found in words.finditer(bare, *front):
        alone = bare.endswith((", ", "then ", "• ", "; ", "event ", "but "), 0, found.start())
        in_a_list = ITEM in bare[found.end() : front[1] - len("• ")]
        if (alone and not in_a_list) or found.start() == front[0]:
            return found
    return None


def time_end(bare: str, found: re.Match[str], end: int) -> int:
    if ITEM in found[0]:
        return end
    # An aside ends at its second comma, even if a series follows.
    if bare.endswith(", ", 0, found.start()) and _ASIDE_ENDS.match(bare, found.end()):
        return found.end()
    if found.re is DEADLINE and not found[0].startswith(
        ("within", "at ", "no more", "not less", "no less")
    ):
        return phrase_end(bare, found.end(), end)
    if found.re is SET_TIME and not found[0].endswith("days"):
        return found.end()
    if notice := _NOTICE.match(bare, found.end(), end):
        return notice.end()
    counted = _COUNTED_FROM.match(bare, found.end(), end)
    if not counted or (found.re is AT_ONCE and counted[0] in (" of", " from")):
        return found.end()
    return phrase_end(bare, counted.end(), end)
