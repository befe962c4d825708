"""Words by which a later paper moves the end of a term."""

import re
from dataclasses import replace

from veridict.analysis.particulars.durations.days import day_at
from veridict.analysis.particulars.durations.records import Day, Ending, Limit
from veridict.analysis.particulars.durations.statements import (
    DATE,
    PERIOD,
    Statement,
    length_of,
)
from veridict.analysis.particulars.durations.wording import ENDS, FROM, NOT_NOTICE, SMALL, on_day
from veridict.analysis.terms.patterns import phrase

_EXTENDED = phrase(r"""
    (?:is|are|be|been|hereby) (?:hereby |further )*(?:extended|renewed)\b
    |(?:hereby|agrees? to|elects? to|exercis\w+ [^.;]{0,30}to|we) (?:further )?(?:extend|renew)s?\b
""")
_RUNS_LONGER = phrase(r"""
    (?:it|term|agreement|contract|lease) (?:will|shall|is to) (?:now|instead)
    [ ](?:carry on|continue|run|last|remain in (?:force|effect)|expire|end)\b
""")
_WHAT_IS_EXTENDED = phrase(r"(?:term|agreement|contract|lease|(?:expiration|expiry|end) date)\b")
_NOT_YET = phrase(r"""
    (?:may|automatic\w*|option to(?<!its option to)|unless|if|successive|not|can|could
    |warranty|payment|deadline|insurance|exclusiv\w+|each|any)\b
""")
_SWAP = phrase(r"replac|substitut|chang|delet|in lieu|in place|instead|amended from")


def read_extension(said: Statement) -> Ending | None:
    return _extension(said) or _swap(said)


def _extension(said: Statement) -> Ending | None:
    text = said.text
    verb = _EXTENDED.search(text) if _WHAT_IS_EXTENDED.search(text) else None
    verb = verb or _RUNS_LONGER.search(text)
    if not verb or _NOT_YET.search(text, 0, verb.end()):
        return None
    if re.search("successive|unless [^,]{0,80}noti|automatic", text[verb.end() :]):
        return None
    ends = re.findall(rf"\b(?:{ENDS}|to){SMALL} ({DATE})", text[verb.end() :])
    if ends:
        return replace(on_day(said, said.day(ends[-1])), extends=True)
    more = re.search(rf"\b(?:for|by)\b[^@]{{0,40}}({PERIOD}){NOT_NOTICE}", text[verb.end() :])
    if not more or (length := length_of(period := said.period(more[1]))) is None:
        return None
    counted = FROM.match(text, verb.end() + more.end())
    since = day_at(said, counted.end()) if counted else None
    return Ending(
        Limit.PERIOD,
        said.cite(),
        length=length,
        since=since if since and since.value else None,
        unclear_length=period.figure.doubtful,
        extends=True,
    )


def _swap(said: Statement) -> Ending | None:
    """One date put for another. Whether it is the term's shows only beside the agreement."""
    if len(said.dates) < 2 or not _SWAP.search(said.text):
        return None
    old, new = said.dates[-2:]
    if re.search(
        rf"(?:for|in lieu of|in place of|instead of) \"? ?@d{len(said.dates) - 1}", said.text
    ):
        old, new = new, old
    if not (old.value and new.value):
        return None
    day = Day(new.value, ambiguous=new.ambiguous)
    return Ending(Limit.DATE, said.cite(), day, extends=True, replaces=old.value)
