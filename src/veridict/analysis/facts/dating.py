"""Which of a contract's many dates is its own."""

import re
from dataclasses import dataclass, replace
from datetime import date

from veridict.analysis.facts.dates import Calendar, DateMention
from veridict.analysis.facts.effective import LEADS_TO_DATE, is_start, stated_start
from veridict.analysis.facts.passages import before, sentence_at
from veridict.analysis.facts.preamble import RECITED, SALUTATION, Preamble
from veridict.analysis.facts.signatures import signature_block
from veridict.analysis.findings import StatedDate
from veridict.documents.model import Span

_OPENING = 2500
_TITLE_BLOCK = 400
_ABOVE_SIGNATURES = 150
_MADE = re.compile(
    rf"""\b(?:made|entered(?:\s+into)?|(?<!effective\s)dated?|executed|signed|concluded
        |(?<![^\n])issued){LEADS_TO_DATE}""",
    re.I | re.VERBOSE,
)
_ANOTHER_INSTRUMENT = re.compile(
    r"""\b(?:amends?|amending|modifies|supplements|supersedes|replaces|terminat\w+|under|to|of|by
        |with|in)\s+(?:the|an?|that|our|your|their)\s+
    (?:[\w&/,-]+\s+){0,8}?(?:agreement|contract|lease|order|plan)\b
    (?:(?!\bthis\s+(?!\d)|\b(?:is|are)\b)[^;\n]){0,200}$
    | \b(?:(?:our|your|their)\s+(?:[\w&/-]+\s+){0,8}?
        |(?:under|pursuant\sto)\s+(?!this)(?:[\w&/-]+\s+){1,6}?)
      (?:agreement|contract|lease|order)\b(?:(?!\b(?:this|is|are)\b)[^;\n]){0,80}?
      \b(?:dated|made|signed|entered\sinto|(?<!as\s)of)\s(?:(?:on|as\sof|the)\s){0,2}$
    | (?:\b(?:signed|executed)\san?\s(?:[\w&/-]+\s){0,6}?(?:agreement|contract|lease)\b
        |^(?:master|framework|governing|principal|original)\s\w+[:\t])
      (?:(?!\b(?:this|effective)\b)[^;\n]){0,80}$
    | \b(?:originally|as\s+amended)\b[^.;()]{0,50}$ | ^(?:re|subject):
    """,
    re.IGNORECASE | re.VERBOSE,
)
_OTHER_EVENT = re.compile(
    r"(?:filed|source:|printed|updated|revised|expir\w+|until|through|ending|due|birth|end\sdate"
    r"|(?:delivery|renewal|termination|payment|start|commencement)\sdate)\b[^\n\t]{0,25}\s*$"
    r"|\bto\s$",
    re.IGNORECASE,
)
_STILL_PREAMBLE = re.compile(
    r"""^[^\n]*\)\s+as\sof\s(?:the\s)?$ | \bthis\s[\w ]{0,40}agreement\b[^\n]{0,40}\sis\s[a-z ]+$
    | \n(?:effective\s)?dated?\b[a-z :\t]{0,12}\n?$""",
    re.IGNORECASE | re.VERBOSE,
)
_AMENDMENT_TO = re.compile(r"\bamendment\b[^\n]{0,20}\bto\s[^\n()]*\bdated[a-z ]*$", re.I)
_CLOSING_WORDS = re.compile(r"sign|execut|dated?\b|^\W*(?:[\w ]{1,25},\s)?$", re.IGNORECASE)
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
    made = next((m for m in opening if _MADE.search(before(text, m.span.start, 60))), None)
    starts = next((mention for mention in opening if is_start(text, mention)), None)
    made = made or _letter_date(text, opening) or starts or _bare_date(text, opening, preamble)
    signed = _signing_date(calendar, signatures) if signatures else None
    if made is None or made.value is None or _may_be_the_amended(text, made, preamble):
        made = signed or made or _amendment_date(calendar, preamble)
    # A contract that names no other start takes effect when it is made.
    starts = starts or stated_start(calendar, made, signed) or made
    return ContractDates(_stated(made or starts), _stated(starts))


def _stated(mention: DateMention | None) -> StatedDate | None:
    if mention is None or mention.value is None:
        return None
    return StatedDate(mention.value, mention.span, mention.ambiguous)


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


def _letter_date(text: str, opening: list[DateMention]) -> DateMention | None:
    """A letter is made on the date above its greeting, whenever it is to take effect."""
    greeting = SALUTATION.search(text, 0, _OPENING)
    above = (m for m in opening if greeting and m.span.end < greeting.start())
    return next((m for m in above if before(text, m.span.start, 1) in ("", "\n")), None)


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
        and not _in_last_clause(text, mention, signatures)
        and _is_own(text, mention)
    ]
    return max(signed, key=lambda mention: mention.value or date.min, default=None)


def _in_last_clause(text: str, mention: DateMention, signatures: Span) -> bool:
    start = mention.span.start
    lead = text[sentence_at(text, start).start : start]
    return start < signatures.start and not _CLOSING_WORDS.search(lead)
