"""From the passages that won the vote to the words that are quoted."""

import re
from collections.abc import Iterable

from veridict.clauses.model import Outline
from veridict.clauses.sentences import sentences, trim
from veridict.documents.model import Document, Span

FEWEST_WORDS = 8
MOST_WORDS = 200
MOST_QUOTES = 3
_WORD = re.compile(r"[^\W_]+")
_REACH = 1500
"""Characters either side within which the rest of a sentence is looked for."""


def choose_quotes(document: Document, outline: Outline, ranked: Iterable[Span]) -> tuple[Span, ...]:
    """Quotes for the passages, best first. Neighbours in one clause become one quote."""
    quotes: list[Span] = []
    for passage in ranked:
        span = widen(document, outline, passage)
        for index, quote in enumerate(quotes):
            both = Span(min(quote.start, span.start), max(quote.end, span.end))
            if _adjoin(outline, quote, span) and _words(document, both) <= MOST_WORDS:
                quotes[index] = both
                break
        else:
            if len(quotes) < MOST_QUOTES:
                quotes.append(span)
    return tuple(quotes)


def widen(document: Document, outline: Outline, passage: Span) -> Span:
    """A passage with as much of its own sentence as a quote may hold, and never a mere scrap."""
    text = document.text
    clause = outline.clause_at(passage.start)
    around = Span(
        max(clause.body_start, passage.start - _REACH),
        max(passage.end, min(clause.extent.end, passage.end + _REACH)),
    )
    touched = [passage, *(s for s in sentences(text, around) if s.overlaps(passage))]
    span = passage
    start, end = min(s.start for s in touched), max(s.end for s in touched)
    for wider in (Span(start, passage.end), Span(passage.start, end), Span(start, end)):
        if wider.contains(span) and _words(document, wider) <= MOST_WORDS:
            span = wider
    if _words(document, span) >= FEWEST_WORDS:
        return span
    for enclosing in outline.lineage(clause):
        for wider in (Span(enclosing.span.start, span.end), enclosing.extent):
            if wider.contains(span) and FEWEST_WORDS <= _words(document, wider) <= MOST_WORDS:
                return trim(text, wider)
    following = list(_WORD.finditer(text, span.start, span.end + _REACH))[:FEWEST_WORDS]
    return Span(span.start, max(span.end, following[-1].end()))


def _adjoin(outline: Outline, a: Span, b: Span) -> bool:
    first, second = sorted((a, b))
    same_clause = outline.clause_at(first.end - 1) is outline.clause_at(second.start)
    return first.overlaps(second) or (same_clause and second.start - first.end <= 2)


def _words(document: Document, span: Span) -> int:
    return len(_WORD.findall(document.text, span.start, min(span.end, span.start + 4 * _REACH)))
