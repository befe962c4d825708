"""Words by which a letter or an agreement ends another contract."""

import re

from veridict.analysis.agents.case import Case
from veridict.analysis.particulars.durations.days import day_at, own_date
from veridict.analysis.particulars.durations.records import Day, Termination
from veridict.analysis.particulars.durations.statements import (
    DATE,
    PERIOD,
    Statement,
    length_of,
    sentences_with,
    statement,
)
from veridict.analysis.terms.patterns import joined, pattern, phrase

_LONGEST_LETTER = 30_000
_CUES = ("terminat", "cancel", "renew", " end")
_IT = joined(r"""
    (?:the|our|your|that certain) (?P<subject>(?:(?!of |under |to )[\w&/-]+ ){0,5}?
    (?:agreement|contract|lease|licen[cs]e|msa|subscription))\b(?!'s)
""")
_ASIDE = rf"(?:,? (?:dated|between|with|as amended|made|of {DATE})[^;]{{0,140}}?)?,?"
_ENDS_IT = [
    phrase(rf"""
        (?:hereby|we|(?:is|are|am) (?:hereby )?|agrees? to|(?:elect|decid|chose)\w* to
        |notice (?:\w+ ){{0,4}}?(?:to|of)|exercis\w+ [^;]{{0,50}}to) ?
        (?:terminat(?:es?|ing|ion of)|cancel(?:s|l?ing|lation of)?|end(?:s|ing)?) {_IT}
    """),
    pattern(rf"""
        (?:^|(?<=[,:;] )|(?<=that )){_IT}{_ASIDE}
        [ ](?:(?:is|shall be|will be|stands|has been|was)(?: hereby| deemed)? (?:terminated
        |cancell?ed)
        |(?:shall|will)(?: therefore| accordingly)? (?:terminate|come to an end)|terminates)\b
    """),
]
_STOPS_RENEWAL = [
    phrase(rf"(?:not (?:to |be |wish to |intend to )?renew(?:ing)?|non-?renewal of) {_IT}"),
    phrase(rf"{_IT}{_ASIDE} (?:will|shall) not (?:be renewed|renew)"),
]
_ONLY_A_RIGHT = phrase(r"(?:may|can|could|entitled|whereas|nothing|not|neither|no)\b")
_CONDITION = phrase(r"""
    (?:if|unless|subject to|provided|conditional|conditioned|should|fail\w*|in the event|in part
    |partial\w*|with respect to|in respect of|as to|as it (?:relates|applies)|insofar|solely|only
    |to the extent|in relation to|regard\w*|except|save|for (?!convenience|cause|any reason
        |\w* ?breach)
    |upon(?! @d| (?:the date|execution|signature))|once|when)\b
""")
_TAKEN_BACK = re.compile(
    r"(?i)rescind|withdraw|revok|reinstat|(?:unless|if) [^.]{0,80}\b(?:cure|remed|pa(?:y|id))"
)
_WHEN = phrase(r"""
    (?:effective|with effect|as of|as at|as from|upon|on)
    (?: (?:as|of|on|from|at|the close|business|midnight|[\d:]+ ?[ap]\.?m\.?|\w+ time))*
    [ ](?=@d|the |execution|signature)
""")
_NOW = phrase(r"immediate|forthwith|hereby terminated|today")
_AFTER = pattern(rf"({PERIOD})(?:'? (?:\w+ )?notice| (?:after|from|following))")


def read_termination(case: Case) -> Termination | None:
    if len(case.text) > _LONGEST_LETTER:
        return None
    found = [
        termination
        for clause, span, _ in sentences_with(case, _CUES)
        if (termination := _termination(statement(case, clause, span)))
    ]
    dated = (termination for termination in found if termination.day and termination.day.value)
    return next(dated, found[0] if found else None)


def _termination(said: Statement) -> Termination | None:
    text = said.text
    stop = next(filter(None, (words.search(text) for words in _STOPS_RENEWAL)), None)
    act = stop or next(filter(None, (words.search(text) for words in _ENDS_IT)), None)
    if act is None or _ONLY_A_RIGHT.search(text, 0, act.start()):
        return None
    after = _AFTER.search(text)
    day = _day(said)
    if day is None and not after and not stop and _NOW.search(text):
        day = own_date(said.case)
    return Termination(
        said.cite(),
        act["subject"],
        day,
        after=length_of(said.period(after[1])) if after and not stop else None,
        at_expiry=stop is not None,
        conditional=bool(_CONDITION.search(text) or _TAKEN_BACK.search(said.case.text)),
    )


def _day(said: Statement) -> Day | None:
    """Not the date in "the Agreement dated as of 1 May 2020", which names the contract."""
    days = [
        day_at(said, when.end())
        for when in _WHEN.finditer(said.text)
        if not re.search(r"(?:dated|made|signed|into|agreement,?) $", said.text[: when.start()])
        or re.search(r"(?:terminat|cancel|end)\w* [^@]*agreement,? $", said.text[: when.start()])
    ]
    return next((day for day in reversed(days) if day.value), days[-1] if days else None)
