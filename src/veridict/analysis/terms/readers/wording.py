"""Turns of phrase that several provisions share."""

import re

from veridict.analysis.terms.patterns import joined, pattern, phrase
from veridict.analysis.terms.quantities.periods import Period, periods

END = joined(r"""
    (?:terminate[sd]?|terminable|cancel(?:l?ed|l?able|s)?|walk away|exit|withdraw from|opt out
        |rescind
    |end(?:ed)?(?= (?:this|the|it|its|their|our|any|by|at any|on \w+ \S* ?(?:days|months|weeks)))
    |(?:bring|brought|put)(?= [^,;]{0,40}\ban end)|discontinue
    |leave(?= (?:at|on|this|the|when|after))
    |determine(?= this (?:lease|agreement))|break(?= this)
    |(?:give up|close|stop|quit|surrender)(?= (?:this|the) (?:agreement|contract|lease|licen))
    |dispense with|revoke[sd]?|(?:hand|give) back)\b
""")
AFFILIATES = joined(r"""
    (?:affiliate[sd]?|subsidiar(?:y|ies)|parents?\b|holding compan|sister compan
        |under common control
    |group (?:compan|member|undertaking|entit)
    |(?:its|@\w+'s|the same|their|@\w+)(?: \w+){0,2} group\b
    |(?:related|associated) (?:compan|entit|bod|undertaking)|controls? (?:it|@)|controlled by
    |(?:owns?|owned by|owners? of)(?= (?:it\b|or (?:is|are) owned))
    |(?:it|@\w+) (?:owns|(?:owns or )?controls)|corporate family|(?:intra|inter)-?(?:group|company)
    |future owner|controlling,|common ownership)
""")
NOTICE = r"(?:notice|notif(?:y|ies|ied|ying|ication)|tell(?:s|ing)?|told|inform(?:s|ed|ing)?|warn)"
MERGER = phrase(r"""
    merge[rsd]?s?\b|merging|consolidat|amalgamat|business combination|combines? with|scheme of arr
""")
ASSET_SALE = phrase(r"""
    (?:substantially all|all or most|the whole|all|most|bulk|majority)\b[^;]{0,70}?
        \b(?:assets|business|undertaking)
    |asset (?:sale|purchase|acquisition|transfer)
    |(?:sale|sells?|transfers?|purchaser?|buyer|buys?|acqui\w+|dispos\w+|successor|takes? over)
        (?: of| to| in)? (?:its |the |that |@\w+'s? )?(?:\w+'s )?(?:\w+ ){0,2}?
            (?:assets|business|division)\b
    |(?:business|assets|undertaking) (?:is|are|be|gets?) (?:sold|bought|acquired|transferred)
""")

MIRRORED = phrase(r"""
    (?:same|this|that|foregoing) (?:\w+ ){0,2}(?:appl(?:y|ies)|goes) (?:\w+ )?(?:to|for) @
    |(?:neither|nor) (?:may|can|will|shall) @\w+\.|vice versa
""")

_NOTICE_AFTER = re.compile(
    r"""['"]?s?[' ]*(?:(?:of|prior|advanced?|written|previous|formal|in|express|and)\b[ ,]*)*"""
    r"(?:notice|notification|warning|ahead|beforehand|advance|writing)"
)
_NOTICE_BEFORE = pattern(rf"""
    {NOTICE}[^;]{{0,120}}?\b(?:at least|not? (?:less|fewer|later|shorter) than|minimum of)[ (]*$
    |notice(?: period)?(?: in writing)? (?:of|is|shall be) $
""")
_AHEAD = re.compile(r"'? ?(?:or more )?(?:prior|before|in advance|ahead|previously|earlier)")
_TAKES_EFFECT = re.compile(rf" (?:after|from|following)\b[^;.]{{0,50}}?\b{NOTICE}| later")


def notice_periods(text: str) -> list[Period]:
    """The periods that are lengths of notice, the plainest first."""
    found = [(_plainness(text, period), period) for period in periods(text)]
    return [period for rank, period in sorted(found, key=lambda pair: -pair[0]) if rank]


def _plainness(text: str, period: Period) -> int:
    before = text[max(0, period.start - 160) : period.start]
    if _NOTICE_AFTER.match(text, period.end) or _NOTICE_BEFORE.search(before):
        return 3
    if _AHEAD.match(text, period.end):
        return 2
    return 1 if _TAKES_EFFECT.match(text, period.end) else 0
