"""Restrictions on assigning the contract."""

import re
from dataclasses import dataclass

from veridict.analysis.terms.grammar import PARTIES, Act, acts, modals, tokens, without_brackets
from veridict.analysis.terms.parties import EACH, OTHER, PARTY, THAT
from veridict.analysis.terms.passage import Nearness, Passage, Sentence
from veridict.analysis.terms.patterns import gap, named_in, phrase
from veridict.analysis.terms.quantities.numbers import is_redacted
from veridict.analysis.terms.quantities.periods import periods
from veridict.analysis.terms.readers.assignment_exceptions import KINDS, Leave, split_rule
from veridict.analysis.terms.readers.consent import (
    CONSENT,
    consent_standard,
    consenter,
    demands_consent,
)
from veridict.analysis.terms.readers.wording import MERGER, NOTICE, notice_periods
from veridict.analysis.terms.record import Record

_ASSIGN = phrase(r"""
    (?<!non-)(?<!non- )(?<!any )(?<!other )(?<!such )(?<!the )(?<!\ba )(?<!no )(?<!ment or )
    (?:(?<!and )(?<!permitted )(?<!or )assigns|assign(?:ed|able|ing)?|transfer(?:red|r?able|s|ring)?
    |novate[sd]?|(?:hand|pass|sign|make)(?:ed)?
        (?= (?:over|on |it |this |its |the (?:contract|benefit)))
    |do(?:ing)? (?:so|the same|likewise|that)|part with|dispose of|cede
    |(?:give|sell|move)(?= this (?:agreement|contract))
    |(?:make|effect|permit) (?:an|any) assignment)\b
""")
_WHAT = phrase(r"""
    agreement|contract|lease|rights?\b|obligations|hereunder|licen[cs]e|interests?\b|duties|it\b
    |do(?:ing)? (?:so|the same|likewise|that)|benefit|these terms|deed|franchise
""")
_CONSENT = phrase(CONSENT)
_ONLY_WITH = phrase(rf"""
    (?:only (?:with|if|after|upon|once|when|where)|subject to|with|upon|after|provided|if|once
    |so long as|as long as)\b(?:(?!without|not\b)[^;]){{0,60}}?\b{CONSENT}
""")
_NEEDS_CONSENT = phrase(rf"""
    (?:requires?|needs?|subject to|(?:must|shall|will) (?:first )?(?:obtain|get|seek|have|ask))
        \b{gap(50)}\b{CONSENT}
    |{CONSENT}{gap(40)}\b(?:is|be) (?:required|needed|obtained)
    |without{gap(50)}\b{CONSENT}{gap(120)}\b(?:void|breach|default|no effect|ineffective|prohibited)
""")
_FREELY = phrase(rf"""
    free(?:ly)?\b|to any ?(?:one|body)|without (?:asking|{gap(30)}{CONSENT})|no {CONSENT}
    |(?:neither \S+|not) (?:needs?|requires?|have to)|need not
""")
_TRANSFER = phrase(r"assign(?!s\b|ee)|transfer|novat")
_ONLY_THE_STANDARD = re.compile(r"[^;]{0,80}\b(?:withh[eo]ld|refus|assignee|permitted assign)")
_BY_WHOM = phrase(rf"""
    (?:assignment|transfer|novation)s?\b{gap(80)}(?<!consent )(?<!approved )
        (?<!writing )\bby (?:either )?({PARTIES})
""")
_NO_ASSIGNMENT = phrase(rf"""
    no (?:\w+ or )?(?:assignment|transfer)\b{gap(200)}\b
        (?:without|unless|until|is (?:allowed|permitted))
    |(?:agreement|contract|rights?)\b{gap(40)}\b(?:is|are|be) (?:\w+ and )?non-? ?
        (?:assignable|transferr?able)
    |(?:assignment|transfer)s?\b{gap(80)}\b
        (?:is|are) (?:prohibited|forbidden|not (?:allowed|permitted))
    |(?:assignment|transfer)\b{gap(80)}\bonly (?:if|with|once|when)\b{gap(50)}\b{CONSENT}
""")
_THE_CONTRACT = phrase(r"""
    assign,? (?:or )?(?:otherwise )?(?:transfer|this agreement|its rights)
    |agreement\b[^;]{0,90}\bbe assigned
""")
_MAY_ASSIGN = re.compile(r"may (?:freely )?assign this agreement", re.IGNORECASE)
_PERSONAL = phrase(rf"personal to ({PARTIES})")
_OWNER = phrase(rf"({PARTY})'s (?:\w+ ){{0,2}}(?:rights|interests?|obligations|duties)")
_CARRIES_ON = phrase(r"""
    refus|withh|say no|declin|exempt|do so|discretion
    |(?:this|that|the foregoing)(?: \w+)? (?:does|is|shall|will) not
    |exception
    |needs? no|none is
""")
_NO_BAR = phrase(r"""
    (?:nothing|not)\b[^;]{0,80}\b
        (?:stops?|prevents?|prohibits?|restricts?|bars?|limits?)\b[^;]{0,40}$
""")
_BY_LAW = phrase(r"""
    (?<!required by )operation of (?:the )?law|involuntar|(?<!permitted )(?<!required )by law\b
    |by statute
""")
_BREACH_RESULTS = {
    "void": phrase(r"void|null\b|(?:no|without) (?:force|effect)|ineffective|invalid"),
    "termination_right": phrase(r"may (?:\w+ )?terminate|right to terminate|for termination"),
    "default": phrase(r"(?:constitutes?|is|be|deemed) an? (?:\w+ ){0,2}(?:breach|default)"),
}
_NOTICE = phrase(rf"{NOTICE}|write to|say so|let @\w+ know|advise")
_PRIOR = phrase(
    r"(?:prior|advance) (?:written )?noti|(?:days|weeks|months)'? (?:before|prior|in adv)"
)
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


@dataclass(frozen=True, slots=True)
class _Bar:
    """A sentence that restricts assignment."""

    sentence: Sentence
    bound: tuple[str, ...]
    inferred: bool = False


def read_assignment(passage: Passage) -> Assignment:
    terms = Assignment()
    bars = _bars(passage, passage.close)
    if all(bar.inferred for bar in bars):
        bars = _bars(passage, passage.wide)
    bars = bars or _bare_demands(passage)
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
            terms, passage, [_inferred(passage, s) for s in passage.close[:1]], passage.close
        )
    _read_notice(terms, related)
    return terms


def _bare_demands(passage: Passage) -> list[_Bar]:
    """Evidence that calls for consent without saying to what: "Distributor must ask first"."""
    return [
        _Bar(s, asker)
        if not consenter(s.text) and (asker := next((a.actors for a in modals(s.text)), ()))
        else _inferred(passage, s)
        for s in passage.core
        if demands_consent(s.text)
    ]


def _is_free(text: str) -> bool:
    allowed = any(act.permitted for act in acts(text, _ASSIGN))
    return allowed or bool(_CONSENT.search(text) or _FREELY.search(text))


def _related(passage: Passage, bars: list[_Bar]) -> list[Sentence]:
    """The sentences about assignment, and those that carry on from a restriction."""
    after = [s for bar in bars for s in passage.following(bar.sentence)]
    return [
        s
        for s in (*passage.wide, *passage.elsewhere(_MAY_ASSIGN))
        if any(s is bar.sentence for bar in bars)
        or (s in after and (_CONSENT.search(s.text) or _CARRIES_ON.search(s.text)))
        or (_TRANSFER.search(s.text) and _on_topic(s))
        or (s in passage.core and _NOTICE.search(s.text))
        or (s.nearness <= Nearness.CLAUSE and "assignee" in s.text)
        or (s.nearness <= Nearness.CLAUSE and any(acts(s.text, _ASSIGN)))
    ]


def _on_topic(sentence: Sentence) -> bool:
    near = sentence.nearness <= Nearness.CLAUSE
    return bool(near or _TRANSFER.search(sentence.heading) or _THE_CONTRACT.search(sentence.text))


def _bars(passage: Passage, sentences: list[Sentence]) -> list[_Bar]:
    return [bar for s in sentences if _on_topic(s) and (bar := _bar(passage, s))]


def _bar(passage: Passage, sentence: Sentence) -> _Bar | None:
    text = sentence.text
    barred = [act for act in acts(text, _ASSIGN) if _restricts(text, act)]
    bound = tuple(actor for act in barred for actor in act.actors)
    if not barred and not _needs_consent(text):
        return None
    if bound and bound != (THAT,):
        return _Bar(sentence, bound)
    if named := _BY_WHOM.search(text) or _PERSONAL.search(text) or _OWNER.search(text):
        return _Bar(sentence, tokens(named[1]))
    if subject := next((act.actors for act in acts(text, _NEEDS_CONSENT) if act.actors), None):
        return _Bar(sentence, subject)
    return _inferred(passage, sentence)


def _inferred(passage: Passage, sentence: Sentence) -> _Bar:
    """Where no party is named as bound, it is whoever does not give the consent."""
    who = consenter(sentence.text) or (EACH,)
    others = (EACH,) if who[0] in (EACH, OTHER) else passage.cast.others(who)
    return _Bar(sentence, others, inferred=True)


def _restricts(text: str, act: Act) -> bool:
    if not _WHAT.search(text, max(0, act.head - 200), act.end + 160) and act.end < len(text) - 60:
        return False
    rule = split_rule(text[act.start :])[0]
    if act.negated and (_NO_BAR.search(text[: act.start]) or _waives_consent(text, act)):
        return False
    return act.negated or (act.permitted and bool(_ONLY_WITH.search(without_brackets(rule))))


def _waives_consent(text: str, act: Act) -> bool:
    """In "no consent is needed to assign", the "no" lifts a restriction."""
    return bool(_CONSENT.search(text, 0, act.start)) and not demands_consent(text)


def _needs_consent(text: str) -> bool:
    if _NO_ASSIGNMENT.search(text):
        return True
    moves = _TRANSFER.search(text) or _ASSIGN.search(text) or "successor" in text
    return bool(moves and demands_consent(text) and not _ONLY_THE_STANDARD.match(text))


def _read_rule(
    terms: Assignment, passage: Passage, bars: list[_Bar], related: list[Sentence]
) -> None:
    stated = [bar for bar in bars if not bar.inferred] or bars
    own = [bar.sentence for bar in stated if _THE_CONTRACT.search(bar.sentence.text)]
    # A bar on subcontracting or sublicensing may bind a party that is free to assign the contract.
    main_bound = [token for bar in stated if bar.sentence in own for token in bar.bound]
    bound = [token for bar in stated for token in bar.bound]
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


def _read_exceptions(
    terms: Assignment, passage: Passage, bars: list[_Bar], related: list[Sentence]
) -> None:
    rules, leaves = [], []
    for sentence in related:
        bar = next((bar for bar in bars if bar.sentence is sentence), None)
        rule, leave = Leave.of(passage, sentence, bar.bound if bar else None, _ASSIGN)
        rules.append(rule)
        if leave and (not leave.holders or set(passage.cast.named(leave.holders)) & {*terms.bound}):
            leaves.append(leave)
            passage.rely_on(sentence, *leave.cited)
    rule = " ".join(rules)
    terms.names_merger = bool(MERGER.search(rule))
    terms.covers_operation_of_law = bool(_BY_LAW.search(rule))
    terms.doubt("covers_operation_of_law", when=terms.names_merger > terms.covers_operation_of_law)
    terms.exceptions = tuple(dict.fromkeys(kind for leave in leaves for kind in leave.kinds))
    terms.doubt("exceptions", when=any(leave.unclear for leave in leaves))
    aside = " ".join(s.text for s in passage.close[:4] if s not in related and len(s.text) < 250)
    terms.doubt("exceptions", when={*named_in(aside, KINDS)} - {*terms.exceptions})
    granted = [leave for leave in leaves if leave.kinds]
    if granted:
        holders = [token for leave in granted for token in leave.holders]
        terms.exception_holders = passage.cast.named(holders) or terms.bound
        terms.exception_conditions = tuple(dict.fromkeys(c for g in granted for c in g.conditions))
        uneven = len({(frozenset(g.kinds), g.holders) for g in granted}) > 1 < len(set(holders))
        terms.doubt("exception_holders", when=uneven)


def _read_notice(terms: Assignment, related: list[Sentence]) -> None:
    for sentence in related:
        text = sentence.text
        if not _NOTICE.search(text) or _DEEMED_CONSENT.search(text) or "terminat" in text:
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
