"""The clause tree."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from operator import attrgetter

from veridict.documents.model import Span


class Part(StrEnum):
    """The part of the agreement that a clause stands in."""

    FRONT = "front"
    """Cover, title, preamble and recitals."""
    CONTENTS = "contents"
    BODY = "body"
    SIGNATURES = "signatures"
    EXHIBIT = "exhibit"


class Method(StrEnum):
    """What showed where a clause begins."""

    NUMBERING = "numbering"
    HEADING = "heading"
    MARKER = "marker"
    LAYOUT = "layout"


@dataclass(frozen=True, slots=True)
class Clause:
    index: int
    parent: int | None
    span: Span
    """The clause's own text, with its number and heading. For a clause with sub-clauses this is
    the lead-in. Spans follow one another, never overlap and together cover the document."""
    extent: Span
    """The clause with all its sub-clauses."""
    body_start: int
    """Where the wording starts, after the number and heading."""
    number: str | None
    """As a lawyer would cite it: "14.2", "14.2(a)(i)", "IV", "Exhibit A"."""
    title: str | None
    part: Part
    method: Method
    confidence: float


@dataclass(frozen=True, slots=True)
class Definition:
    term: str
    span: Span
    """The words that define the term."""


@dataclass(frozen=True, slots=True)
class Reference:
    """A mention of a section or an exhibit of this agreement."""

    span: Span
    number: str
    target: int | None
    """The index of the clause meant, or None if there is no such clause."""


@dataclass(frozen=True, slots=True)
class Outline:
    clauses: tuple[Clause, ...]
    definitions: tuple[Definition, ...] = ()
    references: tuple[Reference, ...] = ()

    def clause_at(self, offset: int) -> Clause:
        return self.clauses[
            max(0, bisect_right(self.clauses, offset, key=attrgetter("span.start")) - 1)
        ]

    def lineage(self, clause: Clause) -> Iterator[Clause]:
        """The clause, then its ancestors from the nearest outwards."""
        yield clause
        while clause.parent is not None:
            clause = self.clauses[clause.parent]
            yield clause

    def section_at(self, offset: int) -> str | None:
        """The number to cite for the text at an offset."""
        return next((c.number for c in self.lineage(self.clause_at(offset)) if c.number), None)
