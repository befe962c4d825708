"""The text that terms are read from: the jury's evidence, widened to what a lawyer would read."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from itertools import islice

from veridict.analysis.findings import Contract
from veridict.analysis.terms.parties import Cast
from veridict.analysis.terms.patterns import pattern
from veridict.analysis.terms.regions import LONGEST, Placed, Regions
from veridict.clauses.model import Clause
from veridict.documents.model import Span

_CLAUSE_REACH = 2500
_SECTION_REACH = 4000
"""How many characters either side of the evidence are read, in its clause and in its section."""
_SHORT_CLAUSE = 500
_ADJACENT = 12
_MOST_ELSEWHERE = 8

_CITATION = pattern(r"""
    \b(?:sections?|articles?|clauses?|paragraphs?|§+) ?
    ((?:(?:\d+(?:\.\d+)*|[ivx]+\b)(?: ?\(\w{1,4}\))*(?: \([^()]{5,60}\))?
        (?:,? (?:and|or) |, )?){1,12})
""")
_CITED_NUMBER = re.compile(r"(?<![\w(])(?:\d+(?:\.\d+)*|[ivx]+\b)(?:\(\w{1,4}\))*")
_OVERRIDES = re.compile(r"notwithstanding|despite|(?:not|nothing)\b.{0,80}\b(?:appl|limit)", re.I)
# In an amendment, what counts is the new wording and not the description of the old.
_REPLACED = pattern(r"""
    ^.{0,400}?\b(?:replaced|substituted|amended|restated|inserting)\b[^:"]{0,80}(?::|(?= "))
    (?! ?"[^"]*" and (?:insert|replac|substitut)) ?"?(?=.{20})|^"(?=@)
""")
_PRONOUN = pattern(r"""
    (?P<opening>(?:\w+,? ){0,4}?)
    (?P<word>its|his|her|(?:it|he|she)(?= (?:may|must|can|shall|will|needs)(?! be \w+ed)))\b
""")
_OPENING_PARTY = re.compile(r"(?:[^@]{0,80}, )?(@\d+|@each)\b")


class Nearness(IntEnum):
    EVIDENCE = 0
    CLAUSE = 1
    SECTION = 2
    """In a neighbouring clause under the same heading, or further off."""


@dataclass(frozen=True, slots=True)
class Sentence:
    span: Span
    text: str
    """Masked, and after its lead-in if it is an item of a list."""
    heading: str
    nearness: Nearness
    rank: int
    """Which piece of evidence led here; 0 is the best."""


class Passage:
    def __init__(self, contract: Contract, cast: Cast, evidence: Sequence[Span]) -> None:
        self.contract = contract
        self.cast = cast
        self.evidence = evidence
        self._text = contract.document.text
        self._outline = contract.outline
        self._regions = Regions(contract)
        self._used: set[Span] = set()

    @cached_property
    def close(self) -> list[Sentence]:
        """The evidence, best first, then the rest of its clauses."""
        return self._gather(map(self._in_clause, self.evidence), Nearness.CLAUSE, [])

    @cached_property
    def wide(self) -> list[Sentence]:
        """The close sentences, then those of the section and those that override it."""
        around = map(self._in_section, self.evidence)
        return [*self.close, *self._gather(around, Nearness.SECTION, self.close)]

    @property
    def core(self) -> list[Sentence]:
        """The evidence or, where that is short enough to be about one thing, its whole clause."""
        short = sum(len(sentence.text) for sentence in self.close) <= _SHORT_CLAUSE
        return [s for s in self.close if short or s.nearness is Nearness.EVIDENCE]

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
        later = (s for s in self.close if 0 <= s.span.start - sentence.span.end < _CLAUSE_REACH)
        return sorted(later, key=lambda s: s.span)[:count]

    def preceding(self, sentence: Sentence) -> list[Sentence]:
        """The sentence just before, if it is of the same clause."""
        return [s for s in self.close if _adjoins(s, sentence)]

    def elsewhere(self, words: re.Pattern[str]) -> list[Sentence]:
        """Sentences beyond the section, though not in another exhibit, that match in lower case.

        The pattern should open with a plain word, which is far quicker to search for.
        """
        part = self._outline.clause_at(self.evidence[0].start).part
        lowered = self._text.replace("İ", "I").lower()  # The one letter that would lengthen.
        hits = (Span(*match.span()) for match in words.finditer(lowered))
        unread = (
            hit
            for hit in hits
            if self._outline.clause_at(hit.start).part is part
            and not any(hit.overlaps(sentence.span) for sentence in self.wide)
        )
        return self._gather(map(self._at, islice(unread, _MOST_ELSEWHERE)), Nearness.SECTION, [])

    def definition(self, term: re.Pattern[str], used_in: str | None = None) -> Sentence | None:
        """The definition of the longest term that fits a pattern and, if given, is in the text."""
        fitting = [d for d in self._outline.definitions if term.fullmatch(d.term.lower())]
        if used_in is not None:
            # Drafters slip between "Change of Control" and "Change in Control".
            text = used_in.replace(" in ", " of ")
            fitting = [d for d in fitting if self.cast.mask(d.term).replace(" in ", " of ") in text]
        found = max(fitting, key=lambda definition: len(definition.term), default=None)
        return self._quote(self._regions.with_list(found.span), found.term) if found else None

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

    def _at(self, span: Span) -> Iterator[Placed]:
        return self._regions.sentences(self._regions.clause_around(span), span)

    def _in_clause(self, span: Span) -> Iterator[Placed]:
        window = Span(span.start - _CLAUSE_REACH, span.end + _CLAUSE_REACH)
        return self._regions.sentences(self._regions.clause_around(span), window)

    def _in_section(self, span: Span) -> Iterator[Placed]:
        window = Span(span.start - _SECTION_REACH, span.end + _SECTION_REACH)
        yield from self._regions.sentences(self._regions.section_around(span), window)
        clause = self._regions.whole(self._outline.clause_at(span.start))
        targets = {clause.index, clause.parent} - {None}
        overriding = (
            reference.span
            for reference in self._outline.references
            if reference.target in targets
            and _OVERRIDES.search(
                self._text, max(0, reference.span.start - 80), reference.span.end + 60
            )
        )
        for mention in islice(overriding, _MOST_ELSEWHERE):
            yield from self._at(mention)

    def _gather(
        self, groups: Iterable[Iterator[Placed]], nearness: Nearness, known: list[Sentence]
    ) -> list[Sentence]:
        seen = {sentence.span.start for sentence in known}
        found: list[Sentence] = []
        for rank, group in enumerate(groups):
            for span, clause in group:
                if span.start not in seen:
                    seen.add(span.start)
                    sentence = self._sentence(span, clause, nearness, rank)
                    found.append(_with_subject(sentence, found[-1]) if found else sentence)
        return sorted(found, key=lambda s: (s.nearness, s.rank))

    def _sentence(self, span: Span, clause: Clause, nearness: Nearness, rank: int) -> Sentence:
        shown = next((i for i, e in enumerate(self.evidence) if e.overlaps(span)), None)
        if shown is not None:
            nearness, rank = Nearness.EVIDENCE, shown
        text = _REPLACED.sub("", self._masked(span), count=1)
        if lead_in := self._regions.lead_in(span, clause):
            text = f"{self._masked(lead_in)} {text}"
        return Sentence(span, text, self._heading(clause), nearness, rank)

    def _quote(self, span: Span, heading: str) -> Sentence:
        span = Span(span.start, min(span.end, span.start + LONGEST))
        return Sentence(span, self._masked(span), heading.lower(), Nearness.SECTION, 0)

    def _masked(self, span: Span) -> str:
        return self.cast.mask(self._text[span.start : min(span.end, span.start + LONGEST)])

    def _heading(self, clause: Clause) -> str:
        return " / ".join(c.title.lower() for c in self._outline.lineage(clause) if c.title)


def _adjoins(earlier: Sentence, later: Sentence) -> bool:
    return 0 <= later.span.start - earlier.span.end < _ADJACENT


def _with_subject(sentence: Sentence, previous: Sentence) -> Sentence:
    """In "Vendor may subcontract. It may not assign", puts Vendor's token in place of "it"."""
    pronoun, subject = _PRONOUN.match(sentence.text), _OPENING_PARTY.match(previous.text)
    if not (pronoun and subject and _adjoins(previous, sentence)):
        return sentence
    party = subject[1] + ("'s" if pronoun["word"] in ("its", "his", "her") else "")
    return replace(sentence, text=f"{pronoun['opening']}{party}{sentence.text[pronoun.end() :]}")
