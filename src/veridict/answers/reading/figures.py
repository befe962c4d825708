"""Chooses, among the values that the excerpts state, the one that a question asks for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

from veridict.analysis.terms.patterns import pattern
from veridict.answers.draft import Value
from veridict.answers.evidence import Excerpt
from veridict.answers.question import Wanted
from veridict.answers.reading import showing
from veridict.answers.reading.cues import Cues, cues_of, keys_of, setting_of
from veridict.answers.reading.nearness import ENDS, fit_of
from veridict.answers.reading.reading import Reading
from veridict.answers.reading.statements import excerpt_at, sentence_of
from veridict.answers.reading.tables import TableCell, cell_at
from veridict.answers.reading.values import TIME_OF_DAY, values_in
from veridict.answers.reading.wording import key_of, keys_in, words_in
from veridict.documents.model import Span

FIGURES = (Wanted.DATE, Wanted.AMOUNT, Wanted.PERCENT, Wanted.NUMBER, Wanted.PERIOD)

_LEAD = 0.03
"""By how much a value must beat a different one in the same excerpt."""
_LEAST_SHARE = 0.3
_SURELY_RELEVANT = 0.75
_NEAR_BEST = 0.2
_OPENING = 250
_BOUND = pattern(r"""
    (?i)\b(?:(?:not?|never) (?:\w+ )?(?:more|less|later|fewer|earlier) than|at least|at most|up to
    |within|approximately|about|(?<!not )(?:more|less|fewer) than|every|on or before)(?= $)
""")
_RATE = pattern(r"""
    (?:,? (?:per|(?:an?|each)(?= (?:year|month|week|day|hour)\b))[ ]
    (?:calendar |square |contract |business |\w+ (?=\w+ per\b))?[A-Za-z]+){1,2}
""")
_RECKONED = pattern(r"""
    ['’]?s? (?:(?:prior |advance )?(?:written )?notice\b
    |(?:after|before|from|of|following|prior to)
    (?: (?!(?:and|or|if|unless|by|that|to)\b)[\w’'-]+){1,6}(?<!\d)(?=[.,;]))
""")
_FORMULA = re.compile(r"(?i)\b(?:greater|lesser|higher|lower|earlier|later)(?: to occur)? of\b")
_NAMES_IT = pattern(r"""
    (?::|\b(?:of|is|was|are|were|be|at)|\t)\s*
    (?:[Nn]et |at least |at most |up to |about |approximately )?
""")
_SUPPOSED = re.compile(r"(?i)\bif\b[^,;]*$|(?<!no )(?<!not )\bmore than $|\b(?:takes?|lasts?) $")
_ENDS_ON = re.compile(r"(?i)\b(?:end|terminat|conclud)\w*(?: on| at)?(?: the)? $")
_INSURES = re.compile(
    r"(?i)\b(?:carry|maintain|obtain|procure|keep|effect)\w*\b[^.;]{0,160}?\binsurance\b"
)
_OF_INSURANCE = r"insur\w+|cover\w*|polic\w+|carry|maintain|occurrence|deductible|premiums?"
_A_FLOOR = re.compile(r"(?i)\b(?:at least|not? (?:be )?less than|minimum(?: amount)? of) $")
_UNITS = "days?|weeks?|months?|years?|hours?|minutes?"
_ITS_OWN_DATE = "dated sign entered meeting written issued"


@dataclass(frozen=True, slots=True)
class _Candidate:
    reading: Reading
    value: Value
    share: float
    """Of the question's words, in its sentence or row and what that stands under."""
    fit: float


def read_figure(question: str, wanted: Wanted, excerpts: Sequence[Excerpt]) -> Reading | None:
    """None when no value fits, or two fit as well as each other."""
    first = excerpts[0]
    best_share = cues_of(question, first.source).share_in(keys_of(first))
    found: list[_Candidate] = []
    for rank, excerpt in enumerate(excerpts):
        if excerpt.relevance < _NEAR_BEST * first.relevance:
            continue
        doubt = 0.06 * rank + 0.4 * max(0.0, first.relevance - excerpt.relevance)
        least = 0.0 if not rank and excerpt.relevance >= _SURELY_RELEVANT else _LEAST_SHARE
        found += (
            replace(candidate, fit=candidate.fit - doubt)
            for candidate in _candidates(cues_of(question, excerpt.source), wanted, excerpt)
            if candidate.share >= max(least, best_share if rank else 0.0)
        )
    if not found:
        return None
    best = max(found, key=lambda candidate: candidate.fit)
    rivals = [c for c in found if c.value != best.value and best.fit - c.fit < _LEAD]
    if any(rival.reading.excerpt is best.reading.excerpt for rival in rivals):
        return None
    return best.reading


def read_own_date(question: str, excerpts: Sequence[Excerpt]) -> Reading | None:
    """For "When was it signed?" and "When was the meeting held?": the date at its head."""
    source = excerpts[0].source
    cues, text = cues_of(question, source), source.document.text
    asked = cues.keys - keys_in(source.entry.title or text[:_OPENING].partition("\n")[0])
    is_about_itself = cues.keys & keys_in(_ITS_OWN_DATE) or cues.says("date of|made")
    if not is_about_itself or asked - keys_in(_ITS_OWN_DATE) or cues.says("time|next|must|shall"):
        return None
    if stated := source.facts.agreement_date:
        found = [] if stated.ambiguous else [(stated.span, showing.day(stated.value))]
    else:
        head = values_in(text, Span(0, min(_OPENING, len(text))))
        found = [(at, value) for at, value in head if isinstance(value.exact, date)]
    if len(found) != 1:
        return None
    at, value = found[0]
    return Reading(excerpt_at(source, at, excerpts), value, at)


def _candidates(cues: Cues, wanted: Wanted, excerpt: Excerpt) -> Iterator[_Candidate]:
    document = excerpt.source.document
    values = values_in(document.text, excerpt.span)
    setting = setting_of(excerpt)
    for at, value in values:
        cell = cell_at(document, at)
        suits = _suits(cues, wanted, value, document.text[max(0, at.start - 60) : at.start], cell)
        if suits is None or any(value.exact == given.exact for given in cues.given):
            continue
        if cell:
            own = keys_in(f"{cell.label}. {cell.column}")
            head = keys_in(document.text, cell.head) if cell.head else set()
            if cues.names & (head - own):
                continue
            around = own | head | (keys_in(document.text, cell.caption) if cell.caption else set())
            fit = cues.share_in(own) - 0.05 * len(keys_in(cell.label) - cues.keys)
            reading = _in_table(excerpt, at, value, cell)
        else:
            sentence = sentence_of(excerpt, at)
            if _is_another_kind(cues, value, document.text[sentence.start : at.start]):
                continue
            around = keys_in(document.text, sentence)
            if _ENDS_ON.search(document.text, sentence.start, at.start):
                around.add(key_of("expire"))
            rivals = [s for s, v in values if v.kind is value.kind and sentence.contains(s)]
            if (fitted := fit_of(cues, excerpt, sentence, at, value, rivals)) is None:
                continue
            fit = fitted
            reading = _in_prose(excerpt, sentence, at, value)
        share = cues.share_in(around | setting)
        is_guess = value.kind is not wanted and share < _LEAST_SHARE
        only_names = cues.names and cues.keys & (around | setting) <= cues.names < cues.keys
        is_guess |= bool(only_names and not cell and value.kind is Wanted.DATE)
        if not is_guess and not _is_about_another(cues, excerpt, around | setting):
            yield _Candidate(reading, value, share, suits + fit + 0.6 * share)


def _suits(
    cues: Cues, wanted: Wanted, value: Value, before: str, cell: TableCell | None
) -> float | None:
    """How well the kind of a value suits, or None if it does not."""
    if wanted is Wanted.TEXT:
        return 0.0 if _is_named(cues, value, before, cell) else None
    if value.unit == TIME_OF_DAY:
        return (0.5 if cues.says("time") else -0.2) if wanted is Wanted.DATE else None
    if value.kind is Wanted.DATE and value.shown.isdigit():
        is_when = cues.says("year") or re.search(r"(?i)\b(?:in|since|by|until) $", before)
        return -0.25 if wanted is Wanted.DATE and is_when else None
    if value.kind is wanted:
        return 0.0
    match wanted, value.kind:
        case Wanted.DATE, Wanted.PERIOD if not _SUPPOSED.search(before):
            return -0.15
        case Wanted.PERIOD, Wanted.DATE if ENDS.search(before):
            return -0.3
        case Wanted.NUMBER, Wanted.PERIOD if cues.says(_UNITS):
            return 0.0
        case Wanted.AMOUNT, Wanted.PERIOD if cues.says("notice|time|leave|vacation|holiday"):
            return 0.0
        case (Wanted.AMOUNT, Wanted.PERCENT) | (Wanted.PERCENT, Wanted.AMOUNT) if (
            wanted is Wanted.AMOUNT or cues.says("rate")
        ):
            return -0.25
        case Wanted.AMOUNT | Wanted.PERCENT, Wanted.NUMBER if cell:
            is_share = re.search("(?i)%|percent", f"{cell.column} {cell.label}") is not None
            return -0.1 if is_share == (wanted is Wanted.PERCENT) else None
    return None


def _is_another_kind(cues: Cues, value: Value, before: str) -> bool:
    """The insurance that a party must buy is no other sum, and a floor is no cap."""
    if value.kind is not Wanted.AMOUNT or cues.says(_OF_INSURANCE):
        return False
    is_cap = cues.says("caps?|capped|ceiling|maximum") and not cues.says("minimum|floor|least")
    return bool(_INSURES.search(before) or (is_cap and _A_FLOOR.search(before)))


def _is_named(cues: Cues, value: Value, before: str, cell: TableCell | None) -> bool:
    """Whether "What is the X?" meets "an X of 15%", though nothing showed X to be a figure."""
    if (
        not cues.says("^what (?:is|was|are|were)|^how (?:big|large|high)")
        or value.kind is Wanted.DATE
        or not cues.words
    ):
        return False
    if cell:
        return bool(cues.keys & keys_in(cell.label))
    is_bound = cues.keys & {key_of("cap"), key_of("minimum")} or cues.says("the (?:most|least)")
    if is_bound and value.kind is not Wanted.NUMBER:
        return True
    named = (word for word in words_in(before) if word.key in cues.keys)
    return any(_NAMES_IT.fullmatch(before[word.span.end :].lstrip(" ")) for word in named)


def _is_about_another(cues: Cues, excerpt: Excerpt, keys: set[str]) -> bool:
    """Whether the question has a year, a name or a kind ("late fee", where the words have "fee")
    that is nowhere near."""
    source, text = excerpt.source, excerpt.source.document.text
    start = max(excerpt.span.start - 600, text.rfind("\n", 0, excerpt.span.start) + 1)
    keys = keys | keys_in(text, Span(start, excerpt.span.start))
    wider = keys | keys_in(f"{source.entry.path} {source.entry.title or ''} {text[:_OPENING]}")
    years = {key for key in cues.names if key.isdigit()}
    has_a_year = any(re.fullmatch(r"(?:19|20)\d\d", key) for key in keys)
    names = cues.names - years
    if any(len(name) == 1 for name in names - keys):
        return True
    if years - (keys if has_a_year else wider) or (names and names.isdisjoint(wider)):
        return True
    return excerpt.relevance < _SURELY_RELEVANT and any(
        kind.key not in wider and thing.key in keys and thing.span.start - kind.span.end == 1
        for kind, thing in pairwise(cues.words)
        if kind.key not in {key_of("cap"), key_of("minimum"), key_of("total"), "new", *cues.names}
        and thing.key != "per"
        and cues.says(rf"(?:the|an?|\w+['’]s) {re.escape(kind.written)}")
        and not cues.says(rf"(?:did|does|do|will|must|can) the {re.escape(kind.written)}")
    )


def _in_table(excerpt: Excerpt, at: Span, value: Value, cell: TableCell) -> Reading:
    spans = [cell.head] if cell.head and cell.column else []
    if cell.scale and value.kind in (Wanted.AMOUNT, Wanted.NUMBER):
        value = replace(value, shown=f"{value.shown} ({cell.scale})")
        spans += [cell.caption] if cell.caption else []
    also = tuple(Excerpt(excerpt.source, span, excerpt.relevance) for span in spans)
    headline = f"{value.shown}, in the column “{cell.column}”" if cell.column else None
    return Reading(excerpt, value, at, headline, also)


def _in_prose(excerpt: Excerpt, sentence: Span, at: Span, value: Value) -> Reading:
    """With the words that bound the value or say what it is reckoned by. One limb of a formula is
    no answer."""
    text = excerpt.source.document.text
    if (
        _FORMULA.search(re.split(r"\bprovided\b", text[sentence.start : at.start])[-1])
        or "whichever" in text[at.end : sentence.end]
    ):
        return Reading(excerpt, None, at)
    bound = _BOUND.search(text, max(sentence.start, at.start - 30), at.start)
    follows = _RECKONED if value.kind is Wanted.PERIOD else _RATE
    tail = follows.match(text, at.end, sentence.end)
    headline = f"{bound[0].lower()} " if bound else ""
    headline += value.shown + (tail[0] if tail else "")
    return Reading(excerpt, value, Span(at.start, tail.end() if tail else at.end), headline)
