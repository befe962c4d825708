"""A contract as sentences of words, in which what is always filled in counts as one blank."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from veridict.analysis.agents.case import Case
from veridict.analysis.terms.patterns import joined
from veridict.clauses.model import Clause, Part
from veridict.documents.model import Span

BLANK = "_"

_MONTH = joined(r"""
    (?:January|February|March|April|May|June|July|August|September|October|November|December
    |(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b\.?)
""")
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_FILLED_IN = joined(rf"""
    (?i:{_MONTH}\s(?:{_DAY},?\s)?\d{{4}}|{_DAY}\s(?:day\s)?(?:of\s)?{_MONTH},?\s\d{{4}})
    |{_MONTH}\s{_DAY}\b|\d{{1,4}}[/.-]\d\d?[/.-]\d{{4}}|\d\d?/\d\d?/\d\d|\d{{4}}-\d\d-\d\d
    |[\w.+-]{{1,64}}@[\w.-]{{1,80}}\w|\d{{3}}\)?[ .-]\d{{3}}[ .-]\d{{4}}|_{{2,}}
    |\d{{1,6}}\s(?:[A-Z][\w.]{{0,20}}\s){{1,4}}
        (?:Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Drive|Lane|Way|Place|Plaza|Parkway)\b
        (?:\.?,?\s(?:[A-Z\d][\w-]{{0,20}}\b)(?<!The)){{0,7}}
""")
_WORD = r"(?P<word>\d+(?:[.,]\d+)*|[^\W\d_]+|[%$€£¥])"
_MONEY = ("$", "€", "£", "¥", "$ ", "USD ", "EUR ", "GBP ")
_SHORTEST_NAME = 3


@dataclass(frozen=True, slots=True)
class Word:
    key: str
    """In lower case, or `BLANK`."""
    start: int
    end: int
    is_sum: bool


@dataclass(frozen=True, slots=True)
class Line:
    """A sentence or a heading."""

    span: Span
    words: tuple[Word, ...]
    key: int
    shape: int
    """The key with sums of money left out."""
    particulars: bool
    """It stands where the parties' details do: before the terms, or in the signature block."""


class Paper:
    """Numbering, case, punctuation and layout are left out, as they differ with the format."""

    def __init__(self, case: Case) -> None:
        self.case = case
        names = {party.name for party in case.contract.facts.parties}
        names -= {party.role for party in case.contract.facts.parties if party.role}
        spelt = (r"\s+".join(map(re.escape, n.split())) for n in names if len(n) >= _SHORTEST_NAME)
        named = "|".join(sorted(spelt, key=len, reverse=True)) or "(?!)"
        self._token = re.compile(rf"(?<!\w)(?:(?i:{named})(?!\w)|{_FILLED_IN})|{_WORD}")
        clauses = (clause for clause in case.outline.clauses if clause.part is not Part.CONTENTS)
        self.lines = [line for clause in clauses for line in self._lines(clause) if line.words]

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(word.key for line in self.lines for word in line.words)

    @cached_property
    def names(self) -> frozenset[str]:
        """The words of the parties' names, and of the short names that they go by."""
        parties = self.case.contract.facts.parties
        spelt = " ".join(f"{p.name} {p.role or ''} {' '.join(p.aliases)}" for p in parties)
        return frozenset(re.findall(_WORD, spelt.lower()))

    def _lines(self, clause: Clause) -> Iterator[Line]:
        text = self.case.text
        spans = list(self.case.sentences(clause))
        at = text.find(clause.title, clause.span.start, clause.body_start) if clause.title else -1
        if clause.title and at >= 0:
            spans.insert(0, Span(at, at + len(clause.title)))
        for span in spans:
            words = tuple(self._words(span))
            key = hash(tuple(word.key for word in words))
            shape = hash(tuple(word.key for word in words if not word.is_sum))
            yield Line(span, words, key, shape, clause.part in (Part.FRONT, Part.SIGNATURES))

    def _words(self, span: Span) -> Iterator[Word]:
        for match in self._token.finditer(self.case.text, span.start, span.end):
            priced = match[0][0].isdigit() and self.case.text.endswith(_MONEY, 0, match.start())
            yield Word(match[0].lower() if match["word"] else BLANK, *match.span(), priced)
