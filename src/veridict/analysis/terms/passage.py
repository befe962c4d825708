"""The text that terms are read from: the jury's evidence, widened to what a lawyer would read."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

from veridict.analysis.findings import Contract
from veridict.analysis.terms.parties import Cast
from veridict.analysis.terms.patterns import pattern
from veridict.clauses.model import Clause
from veridict.clauses.sentences import sentences
from veridict.documents.model import Span

_CLAUSE_REACH = 2500
_SECTION_REACH = 4000
"""How many characters either side of the evidence are read, in its clause and in its section."""
_LONGEST = 4000
_ADJACENT = 12
_UNFINISHED = r"[:—–]|(?<!-)-|\b(?:to|not|if|of|shall|will|may|that|for|by|except|unless)"
_LEADS_IN = re.compile(rf"(?:{_UNFINISHED})\s*$", re.IGNORECASE)
_RUNS_ON = re.compile(rf"(?:{_UNFINISHED}|[;,]|\b(?:and|or))\s*$", re.IGNORECASE)
_CITATION = re.compile(
    r"\b(?:sections?|articles?|clauses?|paragraphs?|§+) ?"
    r"((?:(?:\d+(?:\.\d+)*|[ivx]+\b)(?: ?\(\w{1,4}\))*"
    r"(?: \([^()]{5,60}\))?(?:,? (?:and|or) |, )?)+)"
)
_CITED_NUMBER = re.compile(r"(?<![\w(])(?:\d+(?:\.\d+)*|[ivx]+\b)(?:\(\w{1,4}\))*")
_PRONOUN = pattern(r"""
    (?P<opening>(?:\w+,? ){0,4}?)
        (?P<word>its|his|her|(?:it|he|she)(?= (?:may|must|can|shall|will|needs)(?! be \w+ed)))\b
""")
_OPENING_PARTY = re.compile(r"(?:[^@]{0,80}, )?(@\d+|@each)\b")
# In an amendment, what counts is the new wording and not the description of the old.
_REPLACED = pattern(r"""
    ^.{0,400}?\b(?:replaced|substituted|amended|restated)\b[^:"]{0,80}(?::|(?= ")) ?"?(?!$)|^"(?=@)
""")
_OVERRIDES = re.compile(r"notwithstanding|despite|(?:not|nothing)\b.{0,80}\b(?:appl|limit)", re.I)


class Nearness(IntEnum):
    EVIDENCE = 0
    CLAUSE = 1
    SECTION = 2
    """In a neighbouring clause under the same heading, or in one that overrides this one."""


@dataclass(frozen=True, slots=True)
class Sentence:
    span: Span
    text: str
    """Masked, and after its lead-in if it is an item of a list."""
    heading: str
    nearness: Nearness
    rank: int
    """Which piece of evidence led here; 0 is the best."""


def _with_subject(sentence: Sentence, previous: Sentence) -> Sentence:
    """In "Vendor may subcontract. It may not assign", puts Vendor's token in place of "it"."""
    pronoun, subject = _PRONOUN.match(sentence.text), _OPENING_PARTY.match(previous.text)
    if not (pronoun and subject and 0 <= sentence.span.start - previous.span.end < _ADJACENT):
        return sentence
    party = subject[1] + ("'s" if pronoun["word"] in ("its", "his", "her") else "")
    return replace(sentence, text=f"{pronoun['opening']}{party}{sentence.text[pronoun.end() :]}")


class Passage:
    def __init__(self, contract: Contract, cast: Cast, evidence: Sequence[Span]) -> None:
        self.contract = contract
        self.cast = cast
        self._text = contract.document.text
        self._outline = contract.outline
        self.evidence = evidence
        self._used: set[Span] = set()

    @cached_property
    def close(self) -> list[Sentence]:
        """The evidence, best first, then the rest of its clauses."""
        return self._gather(Nearness.CLAUSE, [])

    @cached_property
    def wide(self) -> list[Sentence]:
        """The close sentences, then those of the section and those that override it."""
        return [*self.close, *self._gather(Nearness.SECTION, self.close)]

    @property
    def sources(self) -> tuple[Span, ...]:
        """The text relied on that the evidence does not already show."""
        return tuple(s for s in sorted(self._used) if not any(map(s.overlaps, self.evidence)))

    def rely_on(self, *used: Sentence) -> None:
        self.cite(*(sentence.span for sentence in used))

    def cite(self, *spans: Span) -> None:
        self._used.update(spans)

    def following(self, sentence: Sentence, count: int = 2) -> list[Sentence]:
        """The next sentences of the same clause."""
        later = sorted(
            (s for s in self.close if 0 <= s.span.start - sentence.span.end < _CLAUSE_REACH),
            key=lambda s: s.span,
        )
        return later[:count]

    def preceding(self, sentence: Sentence) -> list[Sentence]:
        """The sentence just before, if it is of the same clause."""
        return [s for s in self.close if 0 <= sentence.span.start - s.span.end < _ADJACENT]

    def definition(self, term: re.Pattern[str], used_in: str | None = None) -> Sentence | None:
        """The definition of the longest term that fits a pattern and, if given, is in the text."""
        fitting = [
            found
            for found in self._outline.definitions
            if term.fullmatch(found.term.lower())
            if used_in is None
            or self.cast.mask(found.term).replace(" in ", " of ") in used_in.replace(" in ", " of ")
        ]
        found = max(fitting, key=lambda definition: len(definition.term), default=None)
        return self._quote(self._with_list(found.span), found.term) if found else None

    def cited(self, text: str) -> Iterator[Sentence]:
        """The clauses that masked text refers to by number, each with its headings."""
        for citation in _CITATION.finditer(text):
            for number in _CITED_NUMBER.findall(citation[1]):
                clause = self._numbered.get(number) or self._numbered.get(number.partition("(")[0])
                if clause:
                    yield self._quote(clause.extent, self._heading(clause))

    @cached_property
    def _numbered(self) -> dict[str, Clause]:
        return {c.number.lower(): c for c in reversed(self._outline.clauses) if c.number}

    def _quote(self, span: Span, heading: str) -> Sentence:
        span = Span(span.start, min(span.end, span.start + _LONGEST))
        return Sentence(span, self._masked(span), heading.lower(), Nearness.SECTION, 0)

    def _masked(self, span: Span) -> str:
        return self.cast.mask(self._text[span.start : span.end])

    def _with_list(self, span: Span) -> Span:
        clause = self._outline.clause_at(max(span.start, span.end - 1))
        runs_on = _RUNS_ON.search(self._text[span.start : span.end][-20:])
        return Span(span.start, max(span.end, clause.extent.end)) if runs_on else span

    def _heading(self, clause: Clause) -> str:
        return " / ".join(c.title.lower() for c in self._outline.lineage(clause) if c.title)

    def _gather(self, nearness: Nearness, known: list[Sentence]) -> list[Sentence]:
        seen = {sentence.span.start for sentence in known}
        found = []
        for rank, evidence in enumerate(self.evidence):
            for span, clause in self._around(evidence, nearness):
                if span.start not in seen:
                    seen.add(span.start)
                    sentence = self._sentence(span, clause, nearness, rank)
                    found.append(_with_subject(sentence, found[-1]) if found else sentence)
        return sorted(found, key=lambda s: (s.nearness, s.rank))

    def _sentence(self, span: Span, clause: Clause, nearness: Nearness, rank: int) -> Sentence:
        shown = next((i for i, e in enumerate(self.evidence) if e.overlaps(span)), None)
        if shown is not None:
            nearness, rank = Nearness.EVIDENCE, shown
        body = Span(span.start, min(span.end, span.start + _LONGEST))
        text = self._lead_in(span, clause) + _REPLACED.sub("", self._masked(body), count=1)
        return Sentence(span, text, self._heading(clause), nearness, rank)

    def _lead_in(self, span: Span, clause: Clause) -> str:
        """The words that an item completes, where a full stop has cut it off from them."""
        if clause.parent is None or self._text[clause.body_start : span.start].strip():
            return ""
        parent = self._outline.clauses[clause.parent]
        own = sentences(self._text, Span(parent.body_start, parent.span.end))
        if own and _LEADS_IN.search(self._text[own[-1].start : own[-1].end][-20:]):
            return self._masked(own[-1])[-_LONGEST:] + " "
        return ""

    def _around(self, evidence: Span, nearness: Nearness) -> Iterator[tuple[Span, Clause]]:
        first = self._whole(self._outline.clause_at(evidence.start))
        last = self._whole(self._outline.clause_at(max(evidence.start, evidence.end - 1)))
        region, reach = Span(first.extent.start, last.extent.end), _CLAUSE_REACH
        if nearness is Nearness.SECTION:
            region, reach = self._section(first, last), _SECTION_REACH
        window = Span(evidence.start - reach, evidence.end + reach)
        yield from self._split(region, window)
        if nearness is Nearness.SECTION:
            yield from self._overriding(first)

    def _whole(self, clause: Clause) -> Clause:
        """The clause that holds the whole sentence of which this one may be an item."""
        while clause.parent is not None:
            parent = self._outline.clauses[clause.parent]
            if not _LEADS_IN.search(self._text[parent.body_start : parent.span.end][-20:]):
                break
            clause = parent
        return clause

    def _section(self, first: Clause, last: Clause) -> Span:
        """The parent's extent or, at the top level, the clauses on either side."""
        clauses = self._outline.clauses
        if first.parent is not None:
            parent = clauses[first.parent]
            return Span(parent.extent.start, max(parent.extent.end, last.extent.end))
        after = self._outline.clause_at(last.extent.end)
        return Span(clauses[max(0, first.index - 1)].span.start, after.span.end)

    def _overriding(self, clause: Clause) -> Iterator[tuple[Span, Clause]]:
        """Sentences elsewhere that begin "notwithstanding Section 12" or disapply it."""
        targets = {clause.index, clause.parent} - {None}
        for reference in self._outline.references:
            at = reference.span
            if reference.target in targets and _OVERRIDES.search(
                self._text, max(0, at.start - 80), at.end + 60
            ):
                yield from self._split(self._outline.clause_at(at.start).extent, at)

    def _split(self, region: Span, window: Span) -> Iterator[tuple[Span, Clause]]:
        """The region's sentences that touch the window. A list stays with its lead-in."""
        clauses = self._outline.clauses
        start = self._outline.clause_at(max(region.start, window.start - _LONGEST)).index
        end = self._outline.clause_at(min(region.end, window.end + _LONGEST) - 1).index
        found: list[tuple[Span, Clause]] = []
        for clause in clauses[start : end + 1]:
            body = Span(
                max(clause.body_start, window.start - _LONGEST),
                min(clause.span.end, window.end + _LONGEST),
            )
            spans = sentences(self._text, body) if body.start < body.end else []
            if spans and found and self._continues(found[-1][0], spans[0]):
                found[-1] = (Span(found[-1][0].start, spans.pop(0).end), found[-1][1])
            found.extend((span, clause) for span in spans)
        return (item for item in found if item[0].overlaps(window))

    def _continues(self, earlier: Span, later: Span) -> bool:
        ending = self._text[max(earlier.start, earlier.end - 20) : earlier.end]
        broken = not ending.endswith(".") and self._text[later.start].islower()
        return later.end - earlier.start < _LONGEST and bool(broken or _RUNS_ON.search(ending))
