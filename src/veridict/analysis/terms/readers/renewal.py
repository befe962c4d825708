"""What happens when the term runs out."""

import re
from dataclasses import dataclass

from veridict.analysis.terms.grammar import PARTIES, acts, tokens
from veridict.analysis.terms.parties import EACH, OTHER, THAT
from veridict.analysis.terms.passage import Nearness, Passage, Sentence
from veridict.analysis.terms.patterns import gap, joined, phrase
from veridict.analysis.terms.quantities.periods import Period, periods
from veridict.analysis.terms.readers.wording import NOTICE, notice_periods
from veridict.analysis.terms.record import Record

_RENEW = phrase(r"""
    (?:renew(?:s|ed|able)?|extend(?:s|ed|able|ible)?|roll(?:s|ed)?|continues?|carr(?:y|ies) on
        |runs? on
    |auto-?renews?|prolong(?:ed)?|starts? again|restarts?|repeats?|keeps? (?:going|running)
    |goes on)\b
""")
_FURTHER = phrase(r"""
    renew|exten[ds]|roll|successive|additional|further|thereafter|then\b|after|another|again
    |evergreen
    |(?:year|month)[ -]to[ -](?:year|month)|at a time|consecutive|subsequent
""")
_AUTOMATIC = phrase(r"automatic|auto-?renew|evergreen|tacit|by itself|renews itself")
_NOT_AUTOMATIC = phrase(
    r"(?:not|no|never|nor)(?: be)?(?: renew\w*| extend\w*| roll over)? (?:automatic|by itself)"
)
_UNLESS = phrase(r"unless|until|if (?:neither|no|nobody)|absent|failing|does not (?:give|notify)")
_AGREED = phrase(rf"""
    mutual|(?:by|upon|on|with|subject to)(?: the| a)?
        (?: \w+)? (?:agreement|consent) (?:of|between|by|in)
    |by (?:written )?agreement|(?:@each|{PARTIES} and @\w+|both) (?:\w+ ){{0,2}}(?:agree|sign)
    |agreed
""")
_OPTION = phrase(
    r"option|elect|right to|may (?:be )?(?:\w+ )?(?:renew|extend)|renewable|only if|request"
)
_LENGTH_BEFORE = re.compile(
    r"\b(?:for|by|of|successive|additional|further|consecutive|another|subsequent|renewal|rolling|new"
    r"|more|extra|in|each)(?: an?| the| up to)?[ ,]*$"
)
_LENGTH_AFTER = re.compile(
    r"[ -]*(?:\w+ )?(?:terms?|periods?|renewals?|extensions?|each|at a time|increments?|blocks?)\b"
)
_NOT_LENGTH = re.compile(r"(?:initial|original|first|total|maximum|up to|exceed)(?: \w+){0,3} $")
_RHYTHMS = {
    12: phrase(r"""
        year[ -](?:to|by|on)[ -]year|annual(?:ly)?\b|yearly
        |(?:each|every|another|further) (?:\w+ )?year|each anniversary
    """),
    3: phrase(r"quarter[ -](?:to|by)[ -]quarter|quarterly"),
    1: phrase(r"month[ -](?:to|by)[ -]month|monthly|(?:each|every) month"),
}
_SAME_LENGTH = phrase(
    r"(?:same|equal|like|equivalent|similar|identical) (?:length|duration|period|terms?\b(?! and))"
)
_GIVES = joined(rf"""
    (?:gives?|provides?|sends?|delivers?|serves?|{NOTICE}|elects?|terminates?|cancels?|objects?
        |opts?|says?|ends?|chooses?|stops?|decides?|advises?|writes?)
""")
_WHO = [
    phrase(rf"""
        (?:unless|until|if|provided(?: that)?|when)[ ,]{gap(120)}(?<![\w@])(?<!to )(?<!by )
            ({PARTIES}) (?:\w+ ){{0,3}}?{_GIVES}\b
    """),
    phrase(rf"""
        (?:terminated|cancell?ed|ended|notice|notified|given|renewed|extended|stopped)\b{gap(50)}\b
            (?:by|from) (?:either )?({PARTIES})
    """),
    phrase(rf"({PARTIES})(?:'s?)? (?:sole )?(?:option|election|discretion)"),
    phrase(rf"(?:option|election) of ({PARTIES})"),
    phrase(rf"({PARTIES}) (?:may|can|has|shall have|will have|must|wishing)\b"),
]
_EARLIEST = re.compile(r"(?:not?r?|nor) (?:more|earlier|sooner|greater) than \(?$|between $")
_STOPS_RENEWAL = phrase(
    r"renew|exten[ds]|expir|end of|option|then[ -]current|anniversary|roll|stop|prevent"
)


@dataclass(slots=True)
class Renewal(Record):
    automatic: bool | None = None
    renewal_months: float | None = None
    notice_days: float | None = None
    notice_by: tuple[str, ...] = ()
    notice_period: str | None = None
    earliest_notice_period: str | None = None
    by_agreement: bool = False


def read_renewal(passage: Passage) -> Renewal:
    terms = Renewal()
    renewing = _renewing(passage.close) or _renewing(passage.wide)
    if not renewing:
        terms.doubt_all()
        return terms
    related = [
        s
        for s in passage.wide
        if s not in renewing
        and re.search(NOTICE, s.text)
        and (_STOPS_RENEWAL.search(s.text) if s.nearness <= Nearness.CLAUSE else "renew" in s.text)
        and not re.search(r"breach|default|price|fees|insur", s.text)
    ]
    _read_kind(terms, renewing)
    _read_length(terms, passage, renewing)
    _read_notice(terms, passage, [*renewing, *related])
    return terms


def _renewing(sentences: list[Sentence]) -> list[Sentence]:
    found = [s for s in sentences if _RENEW.search(s.text) and _FURTHER.search(s.text)]
    found = [s for s in found if not re.match(r"(?:the )?(?:prices|fees|charges)", s.text)]
    return found or [s for s in sentences if re.search("renewal|extension|successive", s.text)]


def _read_kind(terms: Renewal, renewing: list[Sentence]) -> None:
    verdicts = [v for s in renewing if (v := _is_automatic(s.text)) is not None]
    terms.automatic = verdicts[0] if verdicts else None
    said = any(_AUTOMATIC.search(s.text) and _is_automatic(s.text) for s in renewing)
    terms.automatic = True if said else terms.automatic
    terms.doubt("automatic", when=not verdicts or (len(set(verdicts)) > 1 and not said))
    terms.by_agreement = not terms.automatic and any(_AGREED.search(s.text) for s in renewing)
    approved = any(
        re.search(r"(?:so long as|provided)[^;]{0,90}approved", s.text) for s in renewing
    )
    terms.doubt("automatic", when=approved)


def _is_automatic(text: str) -> bool | None:
    if _NOT_AUTOMATIC.search(text):
        return False
    if _AUTOMATIC.search(text):
        return True
    rule = re.split(r"\bunless\b(?<!^unless)", text)[0]
    unless_first = re.match(r"unless[^,]*,", rule)
    rule = rule[unless_first.end() :] if unless_first else rule
    if _OPTION.search(rule) or _AGREED.search(rule):
        return False
    for act in acts(text, _RENEW):
        if act.negated or act.modal in ("may", "can"):
            return False
        if text[: act.start].rstrip().endswith("to") or re.match(r"if (?!neither|no)", text):
            continue
        return True
    return None


def _read_length(terms: Renewal, passage: Passage, renewing: list[Sentence]) -> None:
    for sentence in renewing:
        text = sentence.text
        verbs = [m for m in _RENEW.finditer(text) if not _opens_first_term(text, m)]
        start = verbs[0].start() if verbs else 0
        stated = [p for p in periods(text) if p.start > start and _is_length(text, p)]
        rhythm = next((m for m, words in _RHYTHMS.items() if words.search(text)), None)
        if not stated and not rhythm and _SAME_LENGTH.search(text):
            stated = [p for s in passage.close for p in periods(s.text) if p.unit][:1]
            terms.doubt("renewal_months")
        if stated or rhythm:
            passage.rely_on(sentence)
            terms.renewal_months = stated[0].months if stated else rhythm
            unsure = len({p.months for p in stated}) > 1 or not all(
                p.sure_in_months for p in stated
            )
            terms.doubt("renewal_months", when=unsure)
            return
    loose = [p for s in renewing for p in periods(s.text) if p not in notice_periods(s.text)]
    terms.doubt("renewal_months", when=loose or any("renewal term" in s.text for s in renewing))


def _opens_first_term(text: str, verb: re.Match[str]) -> bool:
    """ "Shall continue for three years and then renew": the first verb is not the renewal."""
    return verb[0].startswith("continue") and _RENEW.search(text, verb.end()) is not None


def _is_length(text: str, period: Period) -> bool:
    before = text[: period.start][-60:]
    if period in notice_periods(text) and not _LENGTH_AFTER.match(text, period.end):
        return False
    if _NOT_LENGTH.search(before) and not _LENGTH_AFTER.match(text, period.end):
        return False
    if re.match(r"[ -]*(?:initial|from the|after the|following the)", text[period.end :]):
        return False
    return bool(_LENGTH_BEFORE.search(before) or _LENGTH_AFTER.match(text, period.end))


def _read_notice(terms: Renewal, passage: Passage, sentences: list[Sentence]) -> None:
    for sentence in sentences:
        text = sentence.text
        found = [p for p in notice_periods(text) if not _LENGTH_AFTER.match(text, p.end)]
        ends = [p for p in periods(text) if _EARLIEST.search(text[: p.start][-30:])]
        deadlines = [p for p in found if p not in ends]
        if deadlines:
            period = deadlines[0]
            terms.notice_days, terms.notice_period = period.days, period.written
            terms.earliest_notice_period = ends[0].written if ends else None
            several = len({p.days for p in deadlines}) > 1
            terms.doubt("notice_days", when=not period.sure_in_days or several)
            terms.doubt("notice_period", when=period.figure.doubtful or several)
            passage.rely_on(sentence)
            sentences = [sentence, *sentences]
            break
    else:
        short = [p for s in sentences for p in periods(s.text) if (p.days or 0) < 360]
        terms.doubt("notice_days", "notice_period", when=short and terms.renewal_months != 1)
    if terms.by_agreement and terms.notice_days is None:
        return
    named = next((m for s in sentences for who in _WHO if (m := who.search(s.text))), None)
    who = tuple(t for t in tokens(named[1]) if t not in (OTHER, THAT)) if named else ()
    if not who and (terms.notice_days or any(_UNLESS.search(s.text) for s in sentences)):
        terms.doubt("notice_by")
        who = (EACH,) if terms.notice_days else ()
    if who:
        terms.notice_by = terms.parties("notice_by", who, passage.cast)
