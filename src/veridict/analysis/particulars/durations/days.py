"""The day that words such as "the Commencement Date" or "go-live" stand for."""

import re
from dataclasses import replace
from itertools import islice

from veridict.analysis.agents.case import Case
from veridict.analysis.facts.passages import occurrences, sentence_at
from veridict.analysis.findings import StatedDate
from veridict.analysis.particulars.durations.records import Day
from veridict.analysis.particulars.durations.statements import DATE, Statement, calendar_of
from veridict.analysis.particulars.passages import passage
from veridict.analysis.terms.patterns import pattern
from veridict.documents.model import Span

_MOST_USES = 200
_GIVEN = pattern(rf"(?:the |its )?(?:(?:\w+ )?date(?: of|,| on|, being|, which is)? \(?)?({DATE})")
_OWN_DATE = pattern(r"""
    (?:the |its )?(?:
        (?:date|day)(?: and year)? (?:hereof|of (?:this|the) (?:agreement|contract|lease|letter)
            |(?:first |set |written |stated |shown |forth |out ){0,4}(?:above|below))
        |agreement date|date$|today|this (?:agreement|contract)[,;.])
""")
_SIGNING = pattern(r"""
    (?:the |its )?(?:(?:last )?(?:date|day) (?:of |on which |that )?(?:the |its )?)?
    (?:(?:last|full|final|mutual) )?(?:execution|signature|signing
        |(?:it|this agreement|both parties|we both) (?:is |has been |have )?(?:\w+ )?(?:sign
        |execut))
""")
_NAMED = pattern(r"(?:the |its |such |that )?\"?((?:[a-z-]+ ){1,3}?date)\b(?! (?:of|on) (?!th))")
_EVENT_ENDS = re.compile(r"[,;(@]|\.(?: |$)| (?:and|unless|until|provided|subject|or)\b")
_A_START = re.compile(r"(?i)commencement|start|launch|go.live|acceptance date")
_MEANS = re.compile(
    r"""["”’']?\)?\s{0,3}(?::|\t|[-–]|(?:shall |will )?(?:means?|be|is)\b)[\s:]{0,4}""", re.I
)
_NAMED_AFTER = re.compile(r"""[\s,]{0,3}\([^()]{0,30}["“‘']$""")


def own_start(case: Case) -> Day:
    facts = case.contract.facts
    if facts.effective_date:
        return _stated(case, facts.effective_date, "the effective date")
    if facts.agreement_date:
        # A contract that defines a start, and gives no date for it, may start at any time.
        defined = any(d.term.lower() == "effective date" for d in case.outline.definitions)
        return replace(own_date(case), assumed=defined)
    return Day(None, "the contract's start", own=True)


def unstated_start(case: Case) -> Day:
    """For a term that does not say what it runs from. Another defined start may be meant."""
    start = own_start(case)
    names = {d.term.lower() for d in case.outline.definitions if _A_START.search(d.term)}
    rivalled = any(named_day(case, name).value != start.value for name in names)
    return replace(start, assumed=start.assumed or rivalled)


def day_at(said: Statement, offset: int) -> Day:
    """The day that the words from an offset on give or name."""
    case, words = said.case, said.text[offset : offset + 120]
    if given := _GIVEN.match(words):
        return said.day(given[1])
    if _OWN_DATE.match(words) or _SIGNING.match(words):
        return own_date(case)
    if named := _NAMED.match(words):
        return named_day(case, named[1])
    return Day(None, _EVENT_ENDS.split(words)[0].strip() or None)


def named_day(case: Case, name: str) -> Day:
    if name in ("effective date", "agreement effective date"):
        return own_start(case)
    known = case.once(_named_days)
    if name not in known:
        known[name] = _defined(case, name) or Day(None)
    return replace(known[name], name=f"the {name.title()}")


def _named_days(case: Case) -> dict[str, Day]:
    return {}


def _defined(case: Case, name: str) -> Day | None:
    text, calendar = case.text, case.once(calendar_of)
    for start in islice(occurrences(text, name), _MOST_USES):
        if means := _MEANS.match(text, start + len(name)):
            meaning = text[means.end() : means.end() + 80].lower()
            dates = [
                d for d in calendar.dates(means.end(), means.end() + 60)
                if d.span.start <= means.end() + len("as of the ")
            ]  # fmt: skip
            if not dates and (_OWN_DATE.match(meaning) or _SIGNING.match(meaning)):
                return own_date(case)
            if meaning.startswith("the effective date"):
                return own_start(case)
        elif bracket := _NAMED_AFTER.search(text, max(0, start - 40), start):
            floor = max(0, bracket.start() - 50)
            dates = [d for d in calendar.dates(floor, start) if d.span.end >= bracket.start() - 1]
            if not dates and _OWN_DATE.search(text[floor : bracket.start()].lower()):
                return own_date(case)
        else:
            continue
        if dates:
            where = _around(case, Span(min(start, dates[0].span.start), dates[0].span.end))
            return Day(
                dates[0].value, ambiguous=dates[0].ambiguous, passage=passage(case.contract, where)
            )
    return None


def own_date(case: Case) -> Day:
    facts = case.contract.facts
    if stated := facts.agreement_date or facts.effective_date:
        return _stated(case, stated, "the contract's date")
    return Day(None, "the contract's date", own=True)


def _stated(case: Case, stated: StatedDate, name: str) -> Day:
    where = passage(case.contract, _around(case, stated.span))
    return Day(stated.value, name, stated.ambiguous, own=True, passage=where)


def _around(case: Case, span: Span) -> Span:
    sentence = sentence_at(case.text, span.start)
    return Span(min(sentence.start, span.start), max(sentence.end, span.end))
