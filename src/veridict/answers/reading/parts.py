"""One part of a question, answered from what was gathered for it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from veridict.answers.draft import Claim, Value
from veridict.answers.evidence import Excerpt, Gathered
from veridict.answers.question import Part, Wanted
from veridict.answers.reading.chains import follow
from veridict.answers.reading.cues import cues_of
from veridict.answers.reading.explanations import read_cause, read_definition, read_list, term_asked
from veridict.answers.reading.figures import FIGURES, read_figure, read_own_date
from veridict.answers.reading.in_force import (
    is_amendment,
    later_words,
    read_amended,
    read_term,
    superseded,
)
from veridict.answers.reading.people import read_person, read_role, read_signer
from veridict.answers.reading.places import read_law, read_place
from veridict.answers.reading.presence import read_presence
from veridict.answers.reading.quoting import quoted
from veridict.answers.reading.reading import Reading, is_readable
from veridict.answers.reading.values import values_in
from veridict.answers.reading.verdicts import read_verdict
from veridict.answers.search.query import read_query

_EVEN_ODDS = 0.5
_NOT_AS_REVIEWED = "The review read this clause differently, so compare its cell."
_CITED = 3
_READ = 5
_LONG = 150
"""Words. A longer list or definition is cited after the passages that led to it."""
_NEAR_BEST = 0.25
"""An excerpt less relevant than this share of the best gives no yes, no, name or cause."""


@dataclass(frozen=True, slots=True)
class Answered:
    claim: Claim
    steps: tuple[str, ...] = ()


def read(gathered: Gathered, part_index: int = 0) -> Claim | None:
    """The value that the part asks for, then the words that say so. None if nothing answers."""
    answered = answer(gathered, part_index)
    return answered.claim if answered else None


def answer(gathered: Gathered, part_index: int) -> Answered | None:
    if not gathered.answered or not gathered.excerpts:
        return None
    part = gathered.part
    changed = superseded(part.text, (*gathered.excerpts, *gathered.context))
    excerpts = _in_force(gathered.excerpts, changed)
    readable = list(takewhile(is_readable, excerpts[:_READ]))
    reading = (_reading(part, readable) if readable else None) or Reading(excerpts[0])
    if reading.value and not reading.corrected and _is_a_guess(gathered, reading.excerpt):
        reading = Reading(reading.excerpt)
    later = later_words(part.text, reading.excerpt, (*excerpts, *gathered.context))
    amended = None if reading.corrected else read_amended(part, reading, later)
    reading = amended or replace(reading, also=(*reading.also, *later[:1]))
    steps: tuple[str, ...] = ()
    if chain := follow(part, reading, gathered.context):
        reading, steps = chain
    text = _worded(part, reading)
    replaced = [old for old in gathered.excerpts[:_CITED] if old in changed]
    replaced = [old for old in replaced if changed[old].source is reading.excerpt.source]
    if replaced or amended:
        text += " These words change those of an earlier document."
        steps += ("A later document changes the words first agreed, so its words are followed.",)
    elif later:
        text += " A later document, also quoted, bears on this clause."
    if reading.value and reading.value.doubt:
        text += f" {reading.value.doubt}"
    is_long = len(reading.excerpt.quote.split()) > _LONG and reading.excerpt not in excerpts
    support = _distinct([*([] if is_long else [reading.excerpt]), *excerpts[:_CITED]])[:_CITED]
    support = _distinct([*support, reading.excerpt, *reading.also, *replaced[:1]])
    return Answered(Claim(text, tuple(support), part_index, reading.value, reading.basis), steps)


def _is_a_guess(gathered: Gathered, excerpt: Excerpt) -> bool:
    """Asked for a fee that the document lacks, it must not give the nearest other fee."""
    is_doubtful = gathered.chance < _EVEN_ODDS and gathered.part.wanted in FIGURES
    return is_doubtful and read_query(gathered.part.text).coverage(excerpt.quote) < _EVEN_ODDS


def _in_force(excerpts: Sequence[Excerpt], changed: dict[Excerpt, Excerpt]) -> list[Excerpt]:
    """With the new words in the place of the old, and as relevant."""
    standing = []
    for old in excerpts:
        new = changed.get(old, old)
        standing.append(replace(new, relevance=max(new.relevance, old.relevance)))
    return _distinct(standing)


def _reading(part: Part, excerpts: Sequence[Excerpt]) -> Reading | None:
    """A lawyer's correction comes first, then the words, then a term that the review read."""
    reading = _from_words(part, excerpts)
    excerpt = reading.excerpt if reading else excerpts[0]
    term = read_term(part, excerpt)
    if term is None or (reading and reading.value == term.value):
        return reading
    if term.corrected:
        return term
    if cues_of(part.text, excerpt.source).sides:
        return reading
    if reading and reading.value and term.value and _disagree(reading.value, term.value):
        # "For $5,000 read $7,000" states both, and the review has worked out which stands.
        is_stated = any(v.exact == term.value.exact for _, v in values_in(excerpt.quote))
        if is_stated and is_amendment(excerpt.source):
            return term
        doubt = reading.value.doubt or _NOT_AS_REVIEWED
        return replace(reading, value=replace(reading.value, doubt=doubt))
    return reading or term


def _disagree(one: Value, other: Value) -> bool:
    """A year and 12 months do not, nor two ways to name a place."""
    is_exact = one.kind is other.kind and one.kind in (*FIGURES, Wanted.YES_NO)
    is_comparable = one.kind is not Wanted.PERIOD or one.unit == other.unit
    return is_exact and is_comparable and one.exact != other.exact


def _from_words(part: Part, excerpts: Sequence[Excerpt]) -> Reading | None:
    question = part.text
    near = [e for e in excerpts[:_CITED] if e.relevance >= _NEAR_BEST * excerpts[0].relevance]
    if part.wanted is Wanted.DATE and (dated := read_own_date(question, excerpts)):
        return dated
    if part.wanted in FIGURES:
        return read_figure(question, part.wanted, excerpts)
    if part.wanted is Wanted.YES_NO:
        return read_presence(question, near) or read_verdict(question, near)
    if part.wanted is Wanted.PARTY:
        return (
            read_role(question, excerpts)
            or read_signer(question, excerpts)
            or read_person(question, near)
        )
    if part.wanted is Wanted.PLACE:
        return read_law(question, excerpts) or read_place(question, excerpts)
    term = part.term or term_asked(question)
    if term and (defined := read_definition(term, excerpts)):
        return defined
    return (
        read_law(question, excerpts)
        or read_cause(question, near)
        or read_list(question, near)
        or read_figure(question, Wanted.TEXT, excerpts[:1])
    )


def _worded(part: Part, reading: Reading) -> str:
    opening = reading.headline or (reading.value.shown if reading.value else "")
    if reading.corrected:
        opening += ", as a lawyer corrected it in review"
    if opening:
        opening = opening[0].upper() + opening[1:]
    if not reading.quoted:
        return _closed(opening)
    keys = cues_of(part.text, reading.excerpt.source).keys
    words = _closed(quoted(reading.excerpt, reading.focus, keys))
    return f"{_closed(opening)} {words}" if opening else words


def _closed(sentence: str) -> str:
    return sentence if re.search(r"[.?!][”’]{0,2}$", sentence) else f"{sentence}."


def _distinct(excerpts: Sequence[Excerpt]) -> list[Excerpt]:
    kept: list[Excerpt] = []
    for excerpt in excerpts:
        if not any(k.source is excerpt.source and k.span.contains(excerpt.span) for k in kept):
            kept.append(excerpt)
    return kept
