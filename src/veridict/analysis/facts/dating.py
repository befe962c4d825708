"""Which of a contract's many dates is its own, and from which it takes effect."""

import re
from dataclasses import dataclass, replace
from datetime import date

from veridict.analysis.facts.dates import Calendar, DateMention
from veridict.analysis.facts.passages import before, occurrences, sentence_at
from veridict.analysis.facts.preamble import RECITED, Preamble
from veridict.analysis.facts.signatures import signature_block
from veridict.analysis.findings import StatedDate
from veridict.documents.model import Span

_OPENING = 2500
_TITLE_BLOCK = 400
_ABOVE_SIGNATURES = 150
_ON = r"""(?:[\s,:_(\[-]|\b(?:as|of|on|at|from|with|this|the|day|date|and|after|for|reference
    |purposes|only|is|in\sduplicate)\b)*$"""
_MADE = re.compile(
    rf"\b(?:made|entered(?:\s+into)?|(?<!effective\s)dated?|executed|signed|concluded){_ON}",
    re.I | re.VERBOSE,
)
_EFFECTIVE = re.compile(
    rf"\b(?:effective|effect|force|commenc\w+)(?:\s+(?:for|in)\s[^.\d]{{0,50}}?)?{_ON}",
    re.IGNORECASE | re.VERBOSE,
)
_ANOTHER_INSTRUMENT = re.compile(
    r"""\b(?:amends?|amending|modifies|supplements|supersedes|replaces|terminat\w+|under|to|of|by|with|in)
    \s+(?:the|an?|that|our|your|their)\s+(?:[\w&/,-]+\s+){0,8}?(?:agreement|contract|lease|order|plan)\b
    (?:(?!\bthis\s+(?!\d)|\b(?:is|are)\b)[^;\n]){0,200}$
    | \b(?:originally|as\s+amended)\b[^.;()]{0,50}$ | ^(?:re|subject):
    """,
    re.IGNORECASE | re.VERBOSE,
)
_OTHER_EVENT = re.compile(
    r"(?:filed|source:|printed|updated|revised|expir\w+|until|through|ending|due|birth|end\sdate"
    r"|(?:delivery|renewal|termination|payment|start|commencement)\sdate)\b[^\n\t]{0,25}\s*$",
    re.IGNORECASE,
)
_STILL_PREAMBLE = re.compile(
    r"""^[^\n]*\)\s+as\sof\s(?:the\s)?$ | \bthis\s[\w ]{0,40}agreement\b[^\n]{0,40}\sis\s[a-z ]+$
    | \n(?:effective\s)?dated?\b[a-z :\t]{0,12}\n?$""",
    re.IGNORECASE | re.VERBOSE,
)
_AMENDMENT_TO = re.compile(r"\bamendment\b[^\n]{0,20}\bto\s[^\n()]*\bdated[a-z ]*$", re.I)
_ANOTHER_START = re.compile(r"(?i)(?:original|prior|rent|renewal|termination|merger)\s(?:\w+\s)?$")
_STARTING_TERMS = ("effective date", "commencement date", "start date")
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
    rf"""(?:\bthis\s(?:\w+\s){{0,3}}(?:agreement|contract|amendment|addendum|lease|order)
        |\b(?:term|engagement|employment|appointment)|^\W*the\s(?:agreement|contract))\b
    [^.;]{{0,100}}?
    \b(?:commenc\w+|begin\w*|start\w*|effective|(?:into|takes?)\s+(?:effect|force)){_ON}""",
    re.IGNORECASE | re.VERBOSE,
)
_STARTING_VERBS = ("commenc", "begin", "start", "effective", "into force", "take effect")
_YEAR = re.compile(r"\d{4}|\d/\d")
_OWN_DATE = re.compile(
    r"date\s+(?:hereof|of\s+this)|above|as\s+of\s+the\s+date\s*\(|preamble", re.I
)
_SIGNING = re.compile(r"\bsign(?:s|ed|ing|atures?)?\b|\bexecut", re.IGNORECASE)
_EVENT = re.compile(
    r"closing|approv|clearance|condition|consummat|which|when|later\sof|\[|\*\*|__", re.I
)
_SIGNED_ON = re.compile(
    r"(?:\b(?:dated?|on|this|as\sof|the)|/s/[^\n]{0,60}|[\n\t][^\n\t]{0,25})[\s:_]*$", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class ContractDates:
    agreement: StatedDate | None
    effective: StatedDate | None


def find_dates(text: str, preamble: Preamble | None) -> ContractDates:
    calendar = Calendar(text)
    signatures = signature_block(text)
    opening = [
        mention
        for mention in _opening_dates(calendar, preamble)
        if _is_own(text, mention) and not _is_signing(mention, signatures, preamble)
    ]
    made = _first(opening, text, _MADE)
    starts = next((mention for mention in opening if _is_start(text, mention)), None)
    made = made or starts or _bare_date(text, opening, preamble)
    signed = _signing_date(calendar, signatures) if signatures else None
    if made is None or made.value is None or _may_be_the_amended(text, made, preamble):
        made = signed or made or _amendment_date(calendar, preamble)
    starts = starts or _defined_start(calendar, made, signed) or _term_start(calendar) or made
    return ContractDates(_stated(made or starts), _stated(starts))


def _stated(mention: DateMention | None) -> StatedDate | None:
    if mention is None or mention.value is None:
        return None
    return StatedDate(mention.value, mention.span, mention.ambiguous)


def _first(mentions: list[DateMention], text: str, cue: re.Pattern[str]) -> DateMention | None:
    return next((m for m in mentions if cue.search(before(text, m.span.start, 60))), None)


def _opening_dates(calendar: Calendar, preamble: Preamble | None) -> list[DateMention]:
    """The dates in the preamble, then those above it from the nearest, then the first lines'."""
    if preamble is None:
        found = calendar.dates(0, _OPENING)
    else:
        start, end = preamble.span.start, preamble.span.end
        near = max(0, start - _TITLE_BLOCK)
        rest = calendar.dates(end, end + _TITLE_BLOCK)
        found = calendar.dates(start, end) + calendar.dates(near, start)[::-1]
        found += [mention for mention in rest if _dates_itself(calendar.text, end, mention)]
        found += calendar.dates(0, min(start, _OPENING)) if near else []
    return found


def _is_signing(mention: DateMention, signatures: Span | None, preamble: Preamble | None) -> bool:
    in_preamble = preamble is not None and preamble.span.contains(mention.span)
    return signatures is not None and signatures.contains(mention.span) and not in_preamble


def _may_be_the_amended(text: str, mention: DateMention, preamble: Preamble | None) -> bool:
    """A heading "Amendment to Lease dated May 1" may give the date of either document."""
    above = preamble is None or mention.span.start < preamble.span.start
    return above and _AMENDMENT_TO.search(before(text, mention.span.start, 200)) is not None


def _amendment_date(calendar: Calendar, preamble: Preamble | None) -> DateMention | None:
    """For lack of any other, the date in "This Amendment to the Lease, dated May 1, is ..."."""
    dates = calendar.dates(preamble.span.start, preamble.span.end) if preamble else []
    if len(dates) == 1 and _AMENDMENT_TO.search(before(calendar.text, dates[0].span.start, 200)):
        return replace(dates[0], ambiguous=True)
    return None


def _dates_itself(text: str, preamble_end: int, mention: DateMention) -> bool:
    """Whether a date just after the list of parties is still that of the agreement."""
    return _STILL_PREAMBLE.search(text[preamble_end : mention.span.start]) is not None


def _is_own(text: str, mention: DateMention) -> bool:
    """False for the date of some other event, or of the agreement that this one amends."""
    start = mention.span.start
    lead = text[sentence_at(text, start).start : start]
    return not (
        RECITED.search(lead) or _ANOTHER_INSTRUMENT.search(lead) or _OTHER_EVENT.search(lead[-50:])
    )


def _is_start(text: str, mention: DateMention) -> bool:
    return bool(
        _NAMED_AFTER.match(text, mention.span.end)
        or _EFFECTIVE.search(before(text, mention.span.start, 90))
    )


def _bare_date(
    text: str, opening: list[DateMention], preamble: Preamble | None
) -> DateMention | None:
    """A date with no words of its own: elsewhere in the preamble, on a cover or atop a letter."""
    for mention in opening:
        start = mention.span.start
        in_preamble = preamble is not None and preamble.span.contains(mention.span)
        if in_preamble or start < _TITLE_BLOCK or text.rfind("\n", max(0, start - 25), start) >= 0:
            return mention
    return None


def _signing_date(calendar: Calendar, signatures: Span) -> DateMention | None:
    """A contract is made when the last party signs it."""
    text = calendar.text
    signed = [
        mention
        for mention in calendar.dates(max(0, signatures.start - _ABOVE_SIGNATURES), signatures.end)
        if mention.value
        and _SIGNED_ON.search(before(text, mention.span.start, 70))
        and (
            mention.span.start > signatures.start
            or _MADE.search(before(text, mention.span.start, 60))
        )
        and _is_own(text, mention)
    ]
    return max(signed, key=lambda mention: mention.value or date.min, default=None)


def _defined_start(
    calendar: Calendar, made: DateMention | None, signed: DateMention | None
) -> DateMention | None:
    """What the contract defines as its Effective Date or, lacking one, its Commencement Date.

    A definition by an event, such as a closing, gives a mention that has no value.
    """
    text = calendar.text
    for term in _STARTING_TERMS:
        meanings = [
            meaning
            for offset in occurrences(text, term)
            if (meaning := _meaning(text, Span(offset, offset + len(term))))
        ]
        for meaning in meanings:
            dates = calendar.dates(meaning.start, meaning.end)
            if dates:
                nearest = dates[-1 if text.startswith("(", meaning.end) else 0]
                if RECITED.search(text, sentence_at(text, meaning.start).start, meaning.end):
                    continue
                return nearest
            if _OWN_DATE.search(text, meaning.start, meaning.end + 1):
                return made
            if _SIGNING.search(text, meaning.start, meaning.end):
                return signed or made
        if (
            meanings
            and term == _STARTING_TERMS[0]
            and _EVENT.search(text, meanings[0].start, meanings[0].end)
        ):
            return DateMention(None, meanings[0])
    return None


def _meaning(text: str, term: Span) -> Span | None:
    """The words that define a term, if they stand here and it is this contract's own term."""
    if _ANOTHER_START.search(before(text, term.start, 30)):
        return None
    if bracket := _OPEN_BRACKET.search(text, max(0, term.start - 60), term.start):
        start = max(sentence_at(text, term.start).start, bracket.start() - 110)
        return Span(start, bracket.start())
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
            if _STARTS.search(lead) and not RECITED.search(lead):
                return mention
    return None
