"""Reads when a term ends from a sentence whose subject is the contract or its term."""

import re
from collections.abc import Sequence
from dataclasses import replace

from veridict.analysis.particulars.durations.days import day_at, named_day, unstated_start
from veridict.analysis.particulars.durations.extensions import read_extension
from veridict.analysis.particulars.durations.records import Day, Ending, Limit
from veridict.analysis.particulars.durations.statements import (
    DATE,
    PERIOD,
    Statement,
    length_of,
    statement,
)
from veridict.analysis.particulars.durations.subjects import ITSELF, SUBJECT, is_own
from veridict.analysis.particulars.durations.wording import ENDS, FROM, NOT_NOTICE, SMALL, on_day
from veridict.analysis.terms.patterns import phrase
from veridict.documents.model import Span

_RENEWING = phrase(r"""
    (?<!unless )(?<!or )(?:automatically (?:be )?)?(?:renew(?:s|ed|able)?\b|rolls?\b)|successive
    |(?:automatically|may be|thereafter be|further) extend|prolong|surviv|
    provided,? (?:however|that)|; thereafter|if (?!earlier|sooner)
""")
_EITHER = r"(?:earli|lat|long|short|soon)(?:er|est) (?:to occur )?of\b[^@]{0,160}?"
_ON_DATE = phrase(rf"""
    (?:{ENDS}{SMALL}|(?:up |{DATE},? |date |hereof )(?:to|-){SMALL}|{_EITHER}
    |(?:no|not|event) later than|runs? (?:out on|to)|extend(?:s|ed)? to)
    [ ](?:(?P<date>{DATE})|(?P<name>(?:expiration|expiry|end|termination) date))
""")
_FOR_PERIOD = phrase(rf"""
    (?:(?:for|be|is|means|lasts?|runs?|continues?|has|have|(?:term|period|duration) of|{ENDS}
        |(?<=term)|(?<=:))
    (?:,? (?:an?|the|initial|original|fixed|minimum|firm|at|least|term|period|of|on|upon|date|day
        |that|which|is|end|expiry|expiration|its|full|total|not less than))*
    |{_EITHER}) \(?(?P<period>{PERIOD}){NOT_NOTICE}
""")
_OPEN = phrase(r"""
    (?:until|till) (?:such time as )?(?:(?:it|this agreement) is )?(?:\w+ )?
        (?:terminated|cancell?ed|ended|termination (?!of|or exp|date))
    |(?:until|till) (?:either|one|a|you|we)\b[^,;]{0,60}(?:terminat|cancel|end|notice)
    |perpetu|indefinite|no (?:fixed|set) (?:term|end)|month[ -]to[ -]month|unlimited (?:period|term)
    |(?:end|terminate) when terminated
""")
_WHILE = r"(?:until|(?:so|as) long as|while|(?:expire|end|terminate)s? (?:up)?on the(?= \w+ of))"
_ORDERS = phrase(rf"{_WHILE}[^;]{{0,90}}\b(?:orders?|statements? of work|sows?|schedules)\b")
_EVENT = phrase(rf"{_WHILE}|{_EITHER}|co-?termin|for the (?:duration|life)")
_AT_LEAST = phrase(r"""
    (?:lat|long)(?:er|est) (?:to occur )?of|whichever \w+ (?:the )?(?:later|last|longer)
        |last to occur
    |at least (?:an? )?(?:\w+ ){0,3}@p\d+(?!\d|'| (?:prior|before|written|notice|in adv))|minimum
""")
_BEGINS = phrase(r"""
    (?:(?:commenc(?:e|es|ed|ing)|begin\w*|began|start(?:s|ed|ing)?|effective|effect|force)
        (?: (?:as of|as from|up?on|on|from|with|at|when|once|after)\b|(?= @d))
    |from(?= @d)) (?=\S)
""")


def read_ending(said: Statement, beside: Sequence[Span]) -> Ending | None:
    """The sentences `beside` it may say when the term starts."""
    if said.text.startswith("whereas"):
        return None
    if extension := read_extension(said):
        return extension
    for subject in SUBJECT.finditer(said.text):
        if is_own(said, subject) and (ending := _ending(said, subject, beside)):
            return replace(ending, of_itself=ITSELF.search(subject[0]) is not None)
    if said.under_term_heading and re.match(rf"(?:for |from )?(?:{PERIOD}|{DATE})", said.text):
        return read_ending(replace(said, text=f"the term is {said.text}"), ())
    return None


def _ending(said: Statement, subject: re.Match[str], beside: Sequence[Span]) -> Ending | None:
    text, start = said.text, subject.end()
    end = renewing.start() if (renewing := _RENEWING.search(text, start)) else len(text)
    if subject["last_day"]:
        given = re.match(rf"(?::| shall| will| be| is| means?| now)* ({DATE})", text[start:])
        return on_day(said, said.day(given[1])) if given else None
    dated, period = _ON_DATE.search(text, start, end), _FOR_PERIOD.search(text, start, end)
    day = None
    if dated:
        day = said.day(dated["date"]) if dated["date"] else named_day(said.case, dated["name"])
    fixed = min((match.start() for match in (dated, period) if match), default=end)
    for limit, words in ((Limit.NONE, _OPEN), (Limit.ORDERS, _ORDERS)):
        if (found := words.search(text, start, end)) and found.start() < fixed:
            return Ending(limit, said.cite())
    ending = _for_period(said, period, beside) if period else None
    if day and (day.value or not ending):
        since = ending.since if ending else _start(said)
        ending = replace(on_day(said, day), since=since, length=ending.length if ending else None)
    if ending:
        return replace(ending, at_least=_AT_LEAST.search(text, subject.start(), end) is not None)
    return Ending(Limit.EVENT, said.cite()) if _EVENT.search(text, start, end) else None


def _for_period(said: Statement, found: re.Match[str], beside: Sequence[Span]) -> Ending:
    period, wording = said.period(found["period"]), said.wording(found["period"])
    if (length := length_of(period)) is None:
        return Ending(Limit.HIDDEN, said.cite())
    if counted := FROM.match(said.text, found.end()):
        since = day_at(said, counted.end())
    else:
        since = _start(said) or _start_nearby(said, beside)
    in_parts = re.match(
        rf",? (?:and|plus) (?:{PERIOD}|a half|any|the (?:rem|bal|part))", said.text[found.end() :]
    )
    odd_years = re.search("contract|(?:calendar|full) year", wording)
    return Ending(
        Limit.PERIOD,
        said.cite(),
        length=length,
        since=since,
        on_anniversary="anniversary" in wording,
        unclear_length=bool(period.figure.doubtful or in_parts or odd_years),
    )


def _start(said: Statement) -> Day | None:
    begins = _BEGINS.search(said.text)
    return day_at(said, begins.end()) if begins else None


def _start_nearby(said: Statement, beside: Sequence[Span]) -> Day:
    nearby = [statement(said.case, said.clause, span) for span in beside]
    for other in nearby:
        if SUBJECT.search(other.text) and (start := _start(other)):
            return start
    start = unstated_start(said.case)
    unread = any(re.search(r"\b(?:start|commenc|begin)", other.text) for other in nearby)
    return replace(start, assumed=start.assumed or unread)
