"""Which stretches of a contract belong together, and the sentences in them."""

import re
from collections.abc import Iterator

from veridict.analysis.findings import Contract
from veridict.clauses.model import Clause
from veridict.clauses.sentences import sentences
from veridict.documents.model import Span

LONGEST = 4000
"""The most characters that are read as one sentence."""

_UNFINISHED = r"[:—–]|(?<!-)-|\b(?:to|not|if|of|shall|will|may|that|for|by|except|unless)"
_LEADS_IN = re.compile(rf"(?:{_UNFINISHED})\s*$", re.IGNORECASE)
_RUNS_ON = re.compile(rf"(?:{_UNFINISHED}|[;,]|\b(?:and|or))\s*$", re.IGNORECASE)
_FULL_STOP = re.compile(r"""[.?!]["”’')\]]*\s*$""")
_HEADING_LENGTH = 80
_MOST_BREAKS = 4

Placed = tuple[Span, Clause]
"""A sentence, and the clause in which it starts."""


class Regions:
    def __init__(self, contract: Contract) -> None:
        self._text = contract.document.text
        self._outline = contract.outline

    def clause_around(self, span: Span) -> Span:
        """The clauses that a span touches, with their lead-ins and sub-clauses."""
        first, last = self._ends(span)
        end = max(first.extent.end, last.extent.end)
        # A page break or a line in capitals can pass for a new clause in mid-sentence.
        for _ in range(_MOST_BREAKS):
            after = self._outline.clause_at(end + 1)
            if after.number or after.span.end <= end or self._ends_with(_FULL_STOP, end):
                break
            end = after.span.end
        return Span(first.extent.start, end)

    def section_around(self, span: Span) -> Span:
        """The parent's extent or, at the top level, the clauses on either side."""
        first, last = self._ends(span)
        clauses = self._outline.clauses
        if first.parent is not None:
            parent = clauses[first.parent]
            return Span(parent.extent.start, max(parent.extent.end, last.extent.end))
        after = self._outline.clause_at(last.extent.end + 1)
        return Span(clauses[max(0, first.index - 1)].span.start, after.span.end)

    def whole(self, clause: Clause) -> Clause:
        """The clause that holds the whole sentence of which this one may be an item."""
        while clause.parent is not None:
            parent = self._outline.clauses[clause.parent]
            if not self._ends_with(_LEADS_IN, parent.span.end):
                break
            clause = parent
        return clause

    def lead_in(self, span: Span, clause: Clause) -> Span | None:
        """The words that an item completes, where a full stop has cut it off from them."""
        if clause.parent is None or self._text[clause.body_start : span.start].strip():
            return None
        parent = self._outline.clauses[clause.parent]
        if not self._ends_with(_LEADS_IN, parent.span.end):
            return None
        start = max(parent.body_start, parent.span.end - LONGEST)
        return next(reversed(sentences(self._text, Span(start, parent.span.end))), None)

    def with_list(self, span: Span) -> Span:
        """The span and, if it stops short, the list that finishes it."""
        clause = self._outline.clause_at(max(span.start, span.end - 1))
        unfinished = self._ends_with(_RUNS_ON, span.end)
        return Span(span.start, max(span.end, clause.extent.end)) if unfinished else span

    def sentences(self, region: Span, window: Span) -> Iterator[Placed]:
        """The region's sentences that touch the window. A list stays with its lead-in."""
        low, high = window.start - LONGEST, window.end + LONGEST
        first = self._outline.clause_at(max(region.start, low)).index
        last = self._outline.clause_at(min(region.end, high) - 1).index
        found: list[Placed] = []
        for clause in self._outline.clauses[first : last + 1]:
            # A line in capitals can pass for a heading, but no true heading is so long.
            false_heading = not clause.number and len(clause.title or "") > _HEADING_LENGTH
            start = clause.span.start if false_heading else clause.body_start
            body = Span(max(start, low), min(clause.span.end, high))
            spans = sentences(self._text, body) if body.start < body.end else []
            if spans and found and self._continues(found[-1], (spans[0], clause)):
                found[-1] = (Span(found[-1][0].start, spans.pop(0).end), found[-1][1])
            found.extend((span, clause) for span in spans)
        return (placed for placed in found if placed[0].overlaps(window))

    def _ends(self, span: Span) -> tuple[Clause, Clause]:
        at = self._outline.clause_at
        return self.whole(at(span.start)), self.whole(at(max(span.start, span.end - 1)))

    def _ends_with(self, ending: re.Pattern[str], end: int) -> bool:
        return ending.search(self._text, max(0, end - 20), end) is not None

    def _continues(self, first: Placed, second: Placed) -> bool:
        (earlier, its_clause), (later, clause) = first, second
        if later.end - earlier.start > LONGEST or self._ends_with(_FULL_STOP, earlier.end):
            return False
        heading = (
            earlier.end - earlier.start <= _HEADING_LENGTH
            and earlier.start <= its_clause.body_start
        )
        cut_off = not heading and not clause.number
        return (
            cut_off or self._text[later.start].islower() or self._ends_with(_RUNS_ON, earlier.end)
        )
