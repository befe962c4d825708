"""The date from which a contract takes effect, where it states one."""

import re

from veridict.analysis.facts.dates import Calendar, DateMention
from veridict.analysis.facts.passages import before, occurrences, sentence_at
from veridict.analysis.facts.preamble import RECITED
from veridict.documents.model import Span

LEADS_TO_DATE = r"""(?:[\s,:_(\[-]|\b(?:as|of|on|at|from|with|this|the|day|date|and|after
    |for|reference|purposes|only|is|in\sduplicate)\b)*$"""
"""The small words that may stand between a verb and its date."""
_EFFECTIVE = re.compile(
    rf"\b(?:effective|effect|force|commenc\w+)(?:\s+(?:for|in)\s[^.\d]{{0,50}}?)?{LEADS_TO_DATE}",
    re.IGNORECASE | re.VERBOSE,
)
_ANOTHER_START = re.compile(r"(?i)(?:original|prior|rent|renewal|termination|merger)\s(?:\w+\s)?$")
_STARTING_TERMS = ("effective date", "commencement date", "start date", "subscription start")
_NAMED_AFTER = re.compile(
    r"[\s,\]]*\([^()]{0,45}?(?:effective|commencement|start)\s*date", re.IGNORECASE
)
_MEANS = re.compile(
    r"""["”’']?\)?[ ]*(?:(?:of|for)\s+(?:\w+\s+){0,2}?(?:this|the)(?:\s+\w+){1,3}?["”]?\s*)?,?
    (?:[:\t-]|(?:shall\s+|will\s+)?(?:means?|be|is|refers?\s+to)\b|(?=\d|\n))""",
    re.IGNORECASE | re.VERBOSE,
)
_OPEN_BRACKET = re.compile(r"""\([^()]{0,45}["“‘'][A-Za-z ]{0,12}$""")
_STARTS = re.compile(
    rf"""(?:\bthis\s(?:\w+\s){{0,3}}(?:agreement|contract|amendment|addendum|lease|order|arrangement)
        |\b(?:term|engagement|employment|appointment|these\sterms)
        |^[\W\d]*(?:the|y?our)\s(?:agreement|contract|lease|subscription))\b
    [^.;]{{0,100}}?
    \b(?:commenc\w+|begin\w*|start\w*|effective|(?:into|takes?)\s+(?:effect|force)
        |(?:years?|months)\sfrom){LEADS_TO_DATE}""",
    re.IGNORECASE | re.VERBOSE,
)
_IT_STARTS = re.compile(
    rf"""\b(?:this|these)\s(?:\w+\s){{0,3}}(?:agreement|contract|lease|order|terms)\b
    [^\n]{{0,300}}[.]\s(?:it|they)\s(?:will\s|shall\s)?
    (?:commences?|begins?|starts?|takes?\seffect|runs?\sfrom|(?:is|are)\seffective){LEADS_TO_DATE}""",
    re.IGNORECASE | re.VERBOSE,
)
_FIRST_LINES = 1000
"""Further on, "it" is seldom the agreement."""
_STARTING_VERBS = (
    *("commenc", "begin", "start", "effective", "into force", "take effect", "takes effect"),
    "s from",
)
_YEAR = re.compile(r"\d{4}|\d/\d")
_OWN_DATE = re.compile(
    r"date\s+(?:hereof|of\s+this)|above|as\s+of\s+the\s+date\s*\(|preamble", re.I
)
_SIGNING = re.compile(r"\bsign(?:s|ed|ing|atures?)?\b|\bexecut", re.IGNORECASE)
_EVENT = re.compile(
    r"closing|approv|clearance|condition|consummat|which|when|later\sof|\[|\*\*|__", re.I
)


def is_start(text: str, mention: DateMention) -> bool:
    return bool(
        _NAMED_AFTER.match(text, mention.span.end)
        or _EFFECTIVE.search(before(text, mention.span.start, 90))
    )


def stated_start(
    calendar: Calendar, made: DateMention | None, signed: DateMention | None
) -> DateMention | None:
    """What the contract defines as its Effective Date or Commencement Date, or its term's start.

    A definition by an event, such as a closing, gives a mention that has no value.
    """
    text = calendar.text
    for term in _STARTING_TERMS:
        spans = (Span(offset, offset + len(term)) for offset in occurrences(text, term))
        meanings = [meaning for span in spans if (meaning := _meaning(text, span))]
        for meaning in meanings:
            if dates := calendar.dates(meaning.start, meaning.end):
                return dates[-1 if text.startswith("(", meaning.end) else 0]
            if _OWN_DATE.search(text, meaning.start, meaning.end + 1):
                return made
            if _SIGNING.search(text, meaning.start, meaning.end):
                return signed or made
        # A contract may be in force before an event starts its services, so only this term counts.
        if term == "effective date" and meanings and _is_event(text, meanings[0]):
            return DateMention(None, meanings[0])
    return _term_start(calendar)


def _is_event(text: str, meaning: Span) -> bool:
    return _EVENT.search(text, meaning.start, meaning.end) is not None


def _meaning(text: str, term: Span) -> Span | None:
    """The words that define a term, if they stand here and it is this contract's own term."""
    if _ANOTHER_START.search(before(text, term.start, 30)):
        return None
    if bracket := _OPEN_BRACKET.search(text, max(0, term.start - 60), term.start):
        start = sentence_at(text, term.start).start
        recited = RECITED.search(text, start, bracket.start())
        return None if recited else Span(max(start, bracket.start() - 110), bracket.start())
    if means := _MEANS.match(text, term.end):
        return Span(means.end(), min(means.end() + 140, sentence_at(text, means.end() + 1).end))
    return None


def _term_start(calendar: Calendar) -> DateMention | None:
    """The date in a clause such as "The term of this Agreement begins on March 1, 2025"."""
    text = calendar.text
    for offset in occurrences(text, *_STARTING_VERBS):
        if not _YEAR.search(text, offset, offset + 70):
            continue
        for mention in calendar.dates(offset, offset + 80)[:1]:
            lead = text[sentence_at(text, offset).start : mention.span.start]
            it_starts = offset < _FIRST_LINES and _IT_STARTS.search(text, 0, mention.span.start)
            if it_starts or (_STARTS.search(lead) and not RECITED.search(lead)):
                return mention
    return None
