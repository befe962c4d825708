"""What happens when the term runs out."""

import re
from dataclasses import dataclass, replace

from veridict.analysis.terms.grammar import PARTIES, tokens
from veridict.analysis.terms.lists import limbs
from veridict.analysis.terms.parties import EACH, OTHER, THAT
from veridict.analysis.terms.passage import Nearness, Passage, Sentence
from veridict.analysis.terms.patterns import gap, joined, phrase
from veridict.analysis.terms.quantities.periods import periods
from veridict.analysis.terms.readers.renewal_wording import (
    AGREED,
    AUTOMATIC,
    LENGTH_AFTER,
    is_automatic,
    is_length,
    renewal_lengths,
    renewing_sentences,
)
from veridict.analysis.terms.readers.wording import NOTICE, notice_periods
from veridict.analysis.terms.record import Record

_UNLESS = phrase(r"unless|until|if (?:neither|no|nobody)|absent|failing|does not (?:give|notify)")
_RHYTHMS = {
    12: phrase(r"""
        year[ -](?:to|by|on|after)[ -]year|annual(?:ly)?\b|yearly
        |(?:each|every|further) (?:\w+ )?year|each anniversary
    """),
    3: phrase(r"quarter[ -](?:to|by)[ -]quarter|quarterly|(?:each|every) quarter"),
    1: phrase(r"month[ -](?:to|by)[ -]month|month to the next|monthly|(?:each|every) month"),
}
_WITHOUT_END = phrase(r"indefinite|unlimited period|(?:thereafter|continue(?: in effect)?) until")
_SAME_LENGTH = phrase(r"""
    (?:same|equal|like|equivalent|similar|identical) (?:length|duration|period|term\b)|as long again
""")
_GIVES = joined(rf"""
    (?:gives?|given|served|provides?|sends?|delivers?|serves?|{NOTICE}|elects?|terminates?|cancels?
        |objects?
    |opts?|says?|ends?|chooses?|stops?|decides?|advises?|writes?|asks?|requests?|exercises?
    |declines?|switches|turns|has)
""")
_WHO = [
    phrase(
        rf"neither ({PARTIES}) (?:has )?(?:provide|give|sen|serve|deliver)\w* [^;]{{0,30}}notice"
    ),
    phrase(rf"""
        (?:unless|until|if|provided(?: that)?|when|where|should)[ ,]{gap(120)}(?<![\w@])(?<!to )
            (?<!by )
        ({PARTIES})(?:,[^,]{{0,60}},)? (?:\w+ ){{0,3}}?{_GIVES}\b
    """),
    phrase(rf"""
        (?:terminated|cancell?ed|ended|notice|notified|given|renewed|extended|stopped)\b{gap(50)}
        \b(?:by|from) (?:either )?({PARTIES})
    """),
    phrase(rf"({PARTIES})(?:'s?)? (?:sole )?(?:option|election|discretion)"),
    phrase(rf"(?:option|election|request) of ({PARTIES})"),
    phrase(rf"({PARTIES})'s right to"),
    phrase(rf"if ({PARTIES}) [^,]{{0,80}}, it (?:may|can)"),
    phrase(rf"""
        ({PARTIES})(?:,[^,]{{0,90}},| alone)? (?:may|can|has|shall have|will have|must|wishing)\b
            (?! not| no )
    """),
]
_EARLIEST = re.compile(r"(?:(?:not?|nor) (?:more|earlier|sooner|greater) than|at most) \(?$")
_STOPS_RENEWAL = phrase(r"""
    renew|exten[ds]|expir|end of|ends\b|option|then[ -]current|roll|stop|prevent|opt out|end it
    |object|cancel|block
""")
_BEFORE_THE_END = phrase(r"(?:days|months)'? (?:\w+ ){0,3}(?:prior to|before) the (?:end|expir)")
_SOMETHING_ELSE = phrase(
    r"breach|default(?! with)|prices?\b|fees|insur|without cause|convenience|rates\b"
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
    renewing = renewing_sentences(passage.close) or renewing_sentences(passage.wide)
    if not renewing:
        terms.doubt_all()
        renewing = [s for s in passage.core if not _SOMETHING_ELSE.search(s.text)]
    elif renewing[0].nearness is not Nearness.EVIDENCE:
        terms.doubt("renewal_months")
    after = [s for sentence in renewing for s in passage.following(sentence)]
    related = [
        s
        for s in passage.wide
        if s not in renewing and not _SOMETHING_ELSE.search(s.text)
        if len(s.text) < 500
        if ("renew" in s.text and re.search(NOTICE, s.text))
        or (s in after and _STOPS_RENEWAL.search(s.text))
    ]
    _read_kind(terms, renewing)
    _read_length(terms, passage, renewing)
    deadline = _read_notice(terms, passage, [*renewing, *related])
    if not deadline and any(_BEFORE_THE_END.search(s.text) for s in passage.wide):
        terms.doubt("notice_days", "notice_period", "notice_by")
        ways_out = [
            replace(s, text=limb)
            for s in passage.wide
            for limb in limbs(s.text)
            if _BEFORE_THE_END.search(limb)
        ]
        deadline = _read_notice(terms, passage, ways_out)
    _read_who(terms, passage, [*deadline, *renewing, *related])
    return terms


def _read_kind(terms: Renewal, renewing: list[Sentence]) -> None:
    rules = [s for s in renewing if not s.text.startswith("notice")] or renewing
    verdicts = [v for s in rules if (v := is_automatic(s.text)) is not None]
    said = [is_automatic(s.text) for s in renewing if AUTOMATIC.search(s.text)]
    terms.automatic = any(said) if said else verdicts[0] if verdicts else True
    terms.doubt("automatic", when=not said and len(set(verdicts)) != 1)
    terms.by_agreement = not terms.automatic and any(
        AGREED.search(s.text) and not re.search("option of|'s option|right to renew", s.text)
        for s in renewing
        if s.nearness is renewing[0].nearness
    )
    approved = any(
        re.search(r"(?:so long as|provided)[^;]{0,90}approved", s.text) for s in renewing
    )
    terms.doubt("automatic", when=approved)


def _read_length(terms: Renewal, passage: Passage, renewing: list[Sentence]) -> None:
    for sentence in renewing:
        text = sentence.text
        stated = renewal_lengths(text)
        rhythm = next((m for m, words in _RHYTHMS.items() if words.search(text)), None)
        if not stated and not rhythm and _SAME_LENGTH.search(text):
            stated = [
                p
                for s in passage.close
                for p in periods(s.text)
                if is_length(s.text, p) or "year" in s.text[p.start : p.end]
            ][:1]
            terms.doubt("renewal_months")
        if stated or rhythm:
            passage.rely_on(sentence)
            terms.renewal_months = stated[0].months if stated else rhythm
            several = len({period.months for period in stated}) > 1
            terms.doubt("renewal_months", when=several or not all(p.sure_in_months for p in stated))
            return
    if any(_WITHOUT_END.search(s.text) for s in renewing[:1]):
        return
    loose = [p for s in renewing for p in periods(s.text) if p not in notice_periods(s.text)]
    terms.renewal_months = loose[-1].months if loose else None
    terms.doubt("renewal_months", when=loose or any("renewal term" in s.text for s in renewing))


def _read_notice(terms: Renewal, passage: Passage, sentences: list[Sentence]) -> list[Sentence]:
    """Returns the sentence that sets the deadline, if there is one."""
    for sentence in sentences:
        text = sentence.text
        found = [p for p in notice_periods(text) if not LENGTH_AFTER.match(text, p.end)]
        earliest = [p for p in periods(text) if _EARLIEST.search(text[: p.start][-30:])]
        if deadlines := [period for period in found if period not in earliest]:
            period, several = deadlines[0], len({p.days for p in deadlines}) > 1
            terms.notice_days, terms.notice_period = period.days, period.written
            terms.earliest_notice_period = earliest[0].written if earliest else None
            terms.doubt("notice_days", when=not period.sure_in_days or several)
            terms.doubt("notice_period", when=period.figure.doubtful or several)
            passage.rely_on(sentence)
            return [sentence]
    short = [p for s in sentences for p in periods(s.text) if (p.days or 0) < 360]
    terms.doubt(
        "notice_days", "notice_period", when=any(p.months != terms.renewal_months for p in short)
    )
    return []


def _read_who(terms: Renewal, passage: Passage, sentences: list[Sentence]) -> None:
    if terms.by_agreement and terms.notice_days is None:
        return
    named = next((m for s in sentences for words in _WHO if (m := words.search(s.text))), None)
    who = tuple(t for t in tokens(named[1]) if t not in (OTHER, THAT)) if named else ()
    if not who and any(re.search(r"nobody|no ?one|neither", s.text) for s in sentences):
        who = (EACH,)
    unread = not terms.automatic or any(_UNLESS.search(s.text) for s in sentences)
    if not who and (terms.notice_days or unread):
        terms.doubt("notice_by")
        who = (EACH,) if terms.notice_days else ()
    if who:
        terms.notice_by = terms.parties("notice_by", who, passage.cast)
