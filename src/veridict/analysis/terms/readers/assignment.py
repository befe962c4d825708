"""Restrictions on assigning the contract."""

import re
from dataclasses import dataclass

from veridict.analysis.terms.grammar import acts
from veridict.analysis.terms.parties import EACH
from veridict.analysis.terms.passage import Nearness, Passage, Sentence
from veridict.analysis.terms.patterns import gap, named_in, phrase
from veridict.analysis.terms.quantities.numbers import is_redacted
from veridict.analysis.terms.quantities.periods import periods
from veridict.analysis.terms.readers.assignment_bars import (
    ASSIGN,
    THE_CONTRACT,
    TRANSFER,
    Bar,
    bare_demands,
    find_bars,
    inferred_bar,
    on_topic,
)
from veridict.analysis.terms.readers.assignment_exceptions import (
    KINDS,
    Leave,
    stray_kinds,
)
from veridict.analysis.terms.readers.consent import (
    CONSENT,
    consent_standard,
)
from veridict.analysis.terms.readers.control_effects import NOTIFIES
from veridict.analysis.terms.readers.wording import MERGER, MIRRORED, NOTICE, notice_periods
from veridict.analysis.terms.record import Record

_CONSENT = phrase(CONSENT)
_FREELY = phrase(rf"""
    free(?:ly)?\b|to any ?(?:one|body)|without (?:asking|{gap(30)}{CONSENT})|no {CONSENT}
    |(?:neither \S+|not) (?:needs?|requires?|have to)|need not
""")
_MAY_ASSIGN = re.compile(r"may (?:freely )?assign this agreement")
_CARRIES_ON = phrase(r"""
    refus|withh|say no|declin|exempt|do so|discretion
    |(?:this|that|the foregoing)(?: \w+)? (?:does|is|shall|will) not
    |exception
    |needs? no|none is
""")
_BY_LAW = phrase(r"""
    (?<!required by )operation of (?:the )?law|involuntar|(?<!permitted )(?<!required )by law\b
    |by statute|matter of law
""")
_BREACH_RESULTS = {
    "void": phrase(r"void|null\b|(?:no|without) (?:force|effect)|ineffective|invalid"),
    "termination_right": phrase(r"may (?:\w+ )?terminate|right to terminate|for termination"),
    "default": phrase(r"(?:constitutes?|is|be|deemed) an? (?:\w+ ){0,2}(?:breach|default)"),
}
_NOTICE = phrase(rf"{NOTICE}|write to|say so|lets? @\w+ know|advise")
_PRIOR = phrase(
    r"(?:prior|advance) (?:written )?noti|(?:days|weeks|months)'? (?:before|prior|in adv)"
)
_DEFINES_CONTROL = re.compile(r'"change (?:of|in) control" (?:means|shall mean)')
_DEEMED_CONSENT = phrase(r"(?:deemed|treated|taken)[^;.]{0,30}(?:consent|given|granted|approved)")


@dataclass(slots=True)
class Assignment(Record):
    bound: tuple[str, ...] = ()
    consent_required: bool | None = None
    consent_standard: str | None = None
    exceptions: tuple[str, ...] = ()
    covers_operation_of_law: bool = False
    notice_days: float | None = None
    outright_ban: bool = False
    names_merger: bool = False
    exception_holders: tuple[str, ...] = ()
    exception_conditions: tuple[str, ...] = ()
    notice_timing: str | None = None
    notice_period: str | None = None
    deemed_consent: bool = False
    breach_results: tuple[str, ...] = ()
    successor_holders: tuple[str, ...] = ()
    notice_by: tuple[str, ...] = ()


def read_assignment(passage: Passage) -> Assignment:
    terms = Assignment()
    bars = find_bars(passage, passage.close)
    if all(bar.inferred for bar in bars):
        bars = find_bars(passage, passage.wide)
    bars = bars or bare_demands(passage)
    related = _related(passage, bars)
    if bars:
        _read_rule(terms, passage, bars, related)
    elif any(_is_free(s.text) for s in passage.close):
        terms.consent_required = False
        plainly = any(_FREELY.search(s.text) and not is_redacted(s.text) for s in passage.close)
        terms.doubt("bound", "consent_required", "consent_standard", when=not plainly)
    else:
        terms.doubt_all()
        _read_rule(
            terms, passage, [inferred_bar(passage, s) for s in passage.close[:1]], passage.close
        )
    _read_notice(terms, related)
    terms.notice_by = passage.cast.named(t for s in related for t in _notifiers(s.text))
    return terms


def _is_free(text: str) -> bool:
    allowed = any(act.permitted for act in acts(text, ASSIGN))
    return allowed or bool(_CONSENT.search(text) or _FREELY.search(text))


def _related(passage: Passage, bars: list[Bar]) -> list[Sentence]:
    """The sentences about assignment, and those that carry on from a restriction."""
    after = [s for bar in bars for s in passage.following(bar.sentence)]
    return [
        s
        for s in (*passage.wide, *passage.elsewhere(_MAY_ASSIGN))
        if any(s is bar.sentence for bar in bars)
        or (s in after and (_CONSENT.search(s.text) or _CARRIES_ON.search(s.text)))
        or (TRANSFER.search(s.text) and on_topic(s))
        or (s in passage.core and _NOTICE.search(s.text))
        or (s.nearness <= Nearness.CLAUSE and "assignee" in s.text)
        or (s.nearness <= Nearness.CLAUSE and any(acts(s.text, ASSIGN)))
    ]


def _read_rule(
    terms: Assignment, passage: Passage, bars: list[Bar], related: list[Sentence]
) -> None:
    stated = [bar for bar in bars if not bar.inferred] or bars
    own = [bar.sentence for bar in stated if THE_CONTRACT.search(bar.sentence.text)]
    # A bar on subcontracting or sublicensing may bind a party that is free to assign the contract.
    main_bound = [token for bar in stated if bar.sentence in own for token in bar.bound]
    bound = [token for bar in stated for token in bar.bound]
    if any(MIRRORED.search(s.text) for bar in stated for s in _with_next(passage, bar)):
        bound.append(EACH)
        terms.doubt("bound")
    terms.bound = terms.parties("bound", bound, passage.cast)
    terms.doubt("bound", when=main_bound and passage.cast.named(main_bound) != terms.bound)
    terms.consent_required = True
    passage.rely_on(*(bar.sentence for bar in stated))
    whole = " ".join(s.text for s in related)
    terms.outright_ban = not _CONSENT.search(whole)
    terms.doubt("consent_standard", "outright_ban", when=terms.outright_ban and "unless" in whole)
    if not terms.outright_ban:
        main = [s for bar in own for s in (bar, *passage.following(bar)) if s in related]
        terms.consent_standard, unsure = consent_standard(main or related, related)
        terms.doubt("consent_standard", when=unsure)
    terms.deemed_consent = bool(_DEEMED_CONSENT.search(whole))
    terms.breach_results = named_in(whole, _BREACH_RESULTS)
    _read_exceptions(terms, passage, bars, related)


def _with_next(passage: Passage, bar: Bar) -> list[Sentence]:
    return [bar.sentence, *passage.following(bar.sentence, 1)]


def _differ_in_reach(bars: list[Bar], passage: Passage) -> bool:
    """Whether one party is barred even from merging, and another only from assigning."""
    wide = [b for b in bars if MERGER.search(b.sentence.text) or _BY_LAW.search(b.sentence.text)]
    reached = {*passage.cast.named(token for bar in wide for token in bar.bound)}
    return bool(wide and {*passage.cast.named(t for bar in bars for t in bar.bound)} - reached)


def _read_exceptions(
    terms: Assignment, passage: Passage, bars: list[Bar], related: list[Sentence]
) -> None:
    rules, leaves = [], []
    for sentence in related:
        bar = next((bar for bar in bars if bar.sentence is sentence), None)
        rule, leave = Leave.of(passage, sentence, bar.bound if bar else None, ASSIGN)
        rules.append(rule)
        if leave and (not leave.holders or set(passage.cast.named(leave.holders)) & {*terms.bound}):
            leaves.append(leave)
            far = sentence.nearness is Nearness.SECTION and "assign" not in sentence.heading
            terms.doubt("exceptions", when=far and leave.kinds)
            passage.rely_on(sentence, *leave.cited)
    rule = " ".join(rules)
    terms.names_merger = bool(MERGER.search(rule))
    terms.covers_operation_of_law = bool(_BY_LAW.search(rule))
    terms.doubt("covers_operation_of_law", when=terms.names_merger > terms.covers_operation_of_law)
    terms.doubt("names_merger", when=_differ_in_reach(bars, passage))
    terms.exceptions = tuple(dict.fromkeys(kind for leave in leaves for kind in leave.kinds))
    terms.doubt("exceptions", when=any(leave.unclear for leave in leaves))
    near = (s.text for s in passage.close[:4] if s not in related and len(s.text) < 250)
    aside = " ".join(text for text in near if not _DEFINES_CONTROL.match(text))
    stray = {*named_in(aside, KINDS), *(kind for text in rules for kind in stray_kinds(text))}
    terms.doubt("exceptions", when=stray - {*terms.exceptions})
    granted = [leave for leave in leaves if leave.kinds]
    if granted:
        holders = [token for leave in granted for token in leave.holders]
        terms.exception_holders = passage.cast.named(holders) or terms.bound
        terms.exception_conditions = tuple(dict.fromkeys(c for g in granted for c in g.conditions))
        uneven = len({(frozenset(g.kinds), g.holders) for g in granted}) > 1 < len(set(holders))
        wider = [leave for leave in granted if leave.kinds != ("affiliate",)]
        named = (passage.cast.named(leave.successor_holders) or terms.bound for leave in wider)
        terms.successor_holders = tuple(dict.fromkeys(role for roles in named for role in roles))
        fewer = wider and {*terms.successor_holders} != {*terms.exception_holders}
        terms.doubt("exception_holders", when=uneven or fewer)


def _is_about_notice(text: str) -> bool:
    return (
        bool(_NOTICE.search(text)) and not _DEEMED_CONSENT.search(text) and "terminat" not in text
    )


def _notifiers(text: str) -> tuple[str, ...]:
    """Whoever assigns on notice or must give it. Where the words name nobody, each party."""
    if not _is_about_notice(text):
        return ()
    doers = [act for act in acts(text, ASSIGN) if act.permitted] or acts(text, NOTIFIES)
    return tuple(token for act in doers for token in act.actors) or (EACH,)


def _read_notice(terms: Assignment, related: list[Sentence]) -> None:
    for sentence in related:
        text = sentence.text
        if not _is_about_notice(text):
            continue
        found = notice_periods(text) or [p for p in periods(text) if p.unit]
        terms.notice_timing = "prior" if _PRIOR.search(text) else "later"
        if found:
            period = found[0]
            within = text[: period.start].endswith("within ") or " after" in text[period.end :][:12]
            terms.notice_timing = "later" if within else "prior"
            terms.notice_days, terms.notice_period = period.days, period.written
            terms.doubt("notice_days", when=not period.sure_in_days or len(found) > 1)
            terms.doubt("notice_period", when=period.figure.doubtful)
            return
