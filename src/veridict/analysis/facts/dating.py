"""Which of a contract's many dates is its own, and from which it takes effect."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from veridict.analysis.facts.dates import Calendar, DateMention
from veridict.analysis.facts.passages import before, occurrences, sentence_at
from veridict.analysis.facts.preamble import RECITED, Preamble
from veridict.analysis.facts.signatures import signature_block
from veridict.analysis.findings import StatedDate
from veridict.documents.model import Span

_OPENING = 2500
_ON = r"(?:[\s,:_(\[-]|\b(?:as|of|on|at|from|with|this|the|day|date|and|for|reference|purposes|only|is)\b)*$"
_MADE = re.compile(rf"\b(?:made|entered(?:\s+into)?|dated?|executed|signed|concluded){_ON}", re.I)
_EFFECTIVE = re.compile(
    rf"\b(?:effective|effect|force|commenc\w+)(?:\s+(?:for|in)\s[^.\d]{{0,50}}?)?{_ON}", re.I
)
_ANOTHER_INSTRUMENT = re.compile(
    r"""\b(?:amends?|amending|modifies|supplements|supersedes|replaces|pursuant\s+to|under|to|of|by|with|in)
    \s+(?:the|an?|that|our|their)\s+(?:[\w&/,-]+\s+){0,8}?(?:agreement|contract|lease|order|plan)\b
    (?:(?!\bthis\s+(?!\d)|\b(?:is|are)\b)[^.;]){0,200}$
    | \b(?:originally|as\s+amended)\b[^.;()]{0,50}$
    """,
    re.IGNORECASE | re.VERBOSE,
)
_STARTING_TERM = (
    r"(?:(?:amendment|agreement|contract|order|lease)\s+)?(?:effective|commencement|start)\s+date"
)
_NAMED_AFTER = re.compile(rf"""[\s,\]]*\([^()]{{0,45}}?{_STARTING_TERM}""", re.IGNORECASE)
_TERM = re.compile(r"(?:effective|commencement|start)\s+date\b", re.IGNORECASE)
_MEANS = re.compile(
    r"""["”’']?\)?\s*(?:(?:of|for)\s+(?:this|the)\s+\w+["”]?\s*)?,?
    (?:[:\t-]|(?:shall\s+|will\s+)?(?:means?|be|is|refers?\s+to)\b)""",
    re.IGNORECASE | re.VERBOSE,
)
_STARTS = re.compile(
    r"""\b(?:agreement|term|contract|amendment|lease|period|engagement|employment)\b[^.;]{0,140}?
    \b(?:commenc\w+|begin\w*|start\w*|effective|into\s+(?:effect|force)|takes?\s+effect)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_STARTS_ON = re.compile(
    rf"\b(?:commenc\w+|begin\w*|start\w*|effective|effect|force|from){_ON}", re.I
)
_SIGNING_DAY = re.compile(
    r"date\s+(?:hereof|of\s+this|(?:first\s+)?(?:above|written|set\s+(?:forth|out)|stated))|execut|sign",
    re.IGNORECASE,
)
_ON_ITS_OWN_LINE = re.compile(r"(?:^|\n)[^\n]{0,25}$")
_FILING = re.compile(r"filed|source:|printed|updated|revised|expir|until|through|due|birth", re.I)


@dataclass(frozen=True, slots=True)
class ContractDates:
    agreement: StatedDate | None
    effective: StatedDate | None


def find_dates(text: str, preamble: Preamble | None) -> ContractDates:
    calendar = Calendar(text)
    opening = _own_dates(calendar, preamble)
    made = next((d for d in opening if _MADE.search(before(text, d.span.start, 60))), None)
    starts = next((d for d in opening if _is_start(text, d)), None)
    made = made or starts or next(_heading_dates(calendar, preamble), None)
    if made is None or made.value is None:
        made = _signing_date(calendar) or made
    starts = starts or _defined_start(calendar, made) or _term_start(calendar) or made
    return ContractDates(_stated(made), _stated(starts))


def _stated(mention: DateMention | None) -> StatedDate | None:
    if mention is None or mention.value is None:
        return None
    return StatedDate(mention.value, mention.span, mention.ambiguous)


def _own_dates(calendar: Calendar, preamble: Preamble | None) -> list[DateMention]:
    """The dates in the preamble and then those above it, less the dates of other instruments."""
    text = calendar.text
    if preamble is None:
        found = calendar.dates(0, _OPENING)
    else:
        start, end = preamble.span.start, preamble.span.end
        found = calendar.dates(start, end) + calendar.dates(0, min(start, _OPENING))
    return [mention for mention in found if not _is_recited(text, mention)]


def _is_recited(text: str, mention: DateMention) -> bool:
    start = mention.span.start
    lead = text[sentence_at(text, start).start : start]
    return bool(RECITED.search(lead) or _ANOTHER_INSTRUMENT.search(lead))


def _is_start(text: str, mention: DateMention) -> bool:
    return bool(
        _NAMED_AFTER.match(text, mention.span.end)
        or _EFFECTIVE.search(before(text, mention.span.start, 90))
    )


def _heading_dates(calendar: Calendar, preamble: Preamble | None) -> Iterator[DateMention]:
    """A date with no words of its own: elsewhere in the preamble, on a cover or atop a letter."""
    text = calendar.text
    for mention in _own_dates(calendar, preamble):
        lead = before(text, mention.span.start, 30)
        in_preamble = preamble is not None and preamble.span.contains(mention.span)
        if (in_preamble or _ON_ITS_OWN_LINE.search(lead)) and not _FILING.search(lead):
            yield mention


def _signing_date(calendar: Calendar) -> DateMention | None:
    """A contract is made when the last party signs it."""
    block = signature_block(calendar.text)
    if block is None:
        return None
    signed = [
        (mention.value, mention)
        for mention in calendar.dates(block.start, block.end)
        if mention.value and not _FILING.search(before(calendar.text, mention.span.start, 30))
    ]
    return max(signed, key=lambda pair: pair[0])[1] if signed else None


def _defined_start(calendar: Calendar, made: DateMention | None) -> DateMention | None:
    """What the contract defines as its Effective Date or, lacking one, its Commencement Date."""
    text = calendar.text
    for word in ("effective date", "commencement date", "start date"):
        for offset in occurrences(text, word):
            term = _TERM.match(text, offset)
            if term and (found := _defined_by(calendar, term, made)):
                return found
    return None


def _defined_by(
    calendar: Calendar, term: re.Match[str], made: DateMention | None
) -> DateMention | None:
    text = calendar.text
    if means := _MEANS.match(text, term.end()):
        meaning = Span(means.end(), min(means.end() + 120, sentence_at(text, means.end() + 1).end))
        dates = calendar.dates(meaning.start, meaning.end)
        if dates:
            return dates[0]
    elif re.search(r"""\([^()]{0,45}$""", before(text, term.start(), 50)):
        dates = calendar.dates(max(0, term.start() - 110), term.start())
        if dates and _NAMED_AFTER.match(text, dates[-1].span.end):
            return dates[-1]
    return None


def _term_start(calendar: Calendar) -> DateMention | None:
    """The date in a clause such as "The term of this Agreement begins on March 1, 2025"."""
    text = calendar.text
    for offset in occurrences(
        text, "commenc", "begin", "start", "effective", "into force", "take effect"
    ):
        if not re.compile(r"\d\d\d\d").search(text, offset, offset + 70):
            continue
        for mention in calendar.dates(offset, offset + 80)[:1]:
            lead = text[sentence_at(text, offset).start : mention.span.start]
            if (
                _STARTS.search(lead)
                and _STARTS_ON.search(lead[-60:])
                and not _is_recited(text, mention)
            ):
                return mention
    return None
