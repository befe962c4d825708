"""A conformed copy: the agreement as amended, in pieces that each remember where they were cut."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from veridict.analysis.findings import Contract, Facts
from veridict.clauses.definitions import find_definitions
from veridict.clauses.model import Clause, Method, Outline, Part
from veridict.clauses.references import find_references
from veridict.documents.model import Document, Span

_LONGEST_TITLE = 70


@dataclass(frozen=True, slots=True)
class Origin:
    """A stretch of a real document."""

    path: str
    span: Span

    def overlaps(self, other: "Origin") -> bool:
        return self.path == other.path and self.span.overlaps(other.span)


@dataclass(frozen=True, slots=True)
class Piece:
    text: str
    path: str = ""
    """Empty for a space or a number that only joins the others."""
    start: int = 0

    @property
    def origin(self) -> Origin:
        return Origin(self.path, Span(self.start, self.start + len(self.text)))


@dataclass(frozen=True, slots=True)
class Section:
    """One clause without its sub-clauses, which follow it at a greater depth."""

    pieces: tuple[Piece, ...]
    body_start: int = 0
    number: str | None = None
    title: str | None = None
    depth: int = 0
    part: Part = Part.BODY

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    def cut(self, start: int, end: int) -> Iterator[Piece]:
        offset = 0
        for piece in self.pieces:
            low, high = max(0, start - offset), max(0, end - offset)
            if words := piece.text[low:high]:
                yield Piece(words, piece.path, piece.start + low)
            offset += len(piece.text)


@dataclass(frozen=True)
class Conformed:
    """Spans are offsets into `text`. An edit gives a new copy."""

    sections: tuple[Section, ...]
    facts: Facts

    @classmethod
    def of(cls, path: str, contract: Contract) -> "Conformed":
        sections = (_section(path, contract, clause) for clause in contract.outline.clauses)
        return cls(tuple(sections), contract.facts)

    @cached_property
    def text(self) -> str:
        return "".join(f"{section.text}\n" for section in self.sections)

    @cached_property
    def clauses(self) -> tuple[Clause, ...]:
        """One for each section."""
        clauses: list[Clause] = []
        above: list[int] = []
        for index, section in enumerate(self.sections):
            while above and self.sections[above[-1]].depth >= section.depth:
                above.pop()
            span = Span(self._starts[index], self._starts[index + 1] - 1)
            extent = Span(span.start, self._starts[self._after(index)] - 1)
            start = min(span.start + section.body_start, span.end)
            parent = above[-1] if above else None
            label = section.number, section.title, section.part
            clauses.append(Clause(index, parent, span, extent, start, *label, Method.NUMBERING, 1))
            above.append(index)
        return tuple(clauses)

    @cached_property
    def contract(self) -> Contract:
        tree, text = Outline(self.clauses), self.text
        outline = Outline(self.clauses, find_definitions(text, tree), find_references(text, tree))
        return Contract(Document("txt", text, ()), outline, self.facts)

    def index_at(self, offset: int) -> int:
        return min(bisect_right(self._starts, offset), len(self.sections)) - 1

    def origins(self, span: Span) -> list[Origin]:
        pieces = (
            p for i, start, end in self._covered(span) for p in self.sections[i].cut(start, end)
        )
        return [piece.origin for piece in pieces if piece.path and piece.text.strip()]

    def find(self, origin: Origin) -> list[Span]:
        """Where what is left of some real words now stands."""
        return [
            Span(
                offset + max(0, origin.span.start - own.start),
                offset + min(own.end, origin.span.end) - own.start,
            )
            for offset, own in self._placed.get(origin.path, ())
            if own.overlaps(origin.span)
        ]

    def around(self, origin: Origin) -> Span | None:
        """The same, with whatever has been put between its parts."""
        found = self.find(origin)
        return Span(found[0].start, found[-1].end) if found else None

    def spliced(self, span: Span, pieces: Iterable[Piece] = ()) -> "Conformed":
        sections, pieces = list(self.sections), tuple(pieces)
        for index, start, end in self._covered(span):
            section = sections[index]
            kept = (*section.cut(0, start), *pieces, *section.cut(end, len(section.text)))
            sections[index] = replace(
                section, pieces=kept, body_start=min(section.body_start, start)
            )
            pieces = ()
        return replace(self, sections=tuple(sections))

    def without(self, index: int, instead: Sequence[Section] = ()) -> "Conformed":
        """Less a section and those under it."""
        sections = (*self.sections[:index], *instead, *self.sections[self._after(index) :])
        return replace(self, sections=sections)

    def followed(self, index: int, added: Sequence[Section]) -> "Conformed":
        """With more sections after one and those under it."""
        at = self._after(index)
        return replace(self, sections=(*self.sections[:at], *added, *self.sections[at:]))

    def _after(self, index: int) -> int:
        depth, later = self.sections[index].depth, range(index + 1, len(self.sections))
        return next((i for i in later if self.sections[i].depth <= depth), len(self.sections))

    def _covered(self, span: Span) -> Iterator[tuple[int, int, int]]:
        for index in range(self.index_at(span.start), self.index_at(span.end) + 1):
            start = self._starts[index]
            yield index, max(0, span.start - start), span.end - start

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(len(section.text) + 1 for section in self.sections)]

    @cached_property
    def _placed(self) -> dict[str, list[tuple[int, Span]]]:
        placed: dict[str, list[tuple[int, Span]]] = {}
        for offset, section in zip(self._starts, self.sections, strict=False):
            for piece in section.pieces:
                placed.setdefault(piece.path, []).append((offset, piece.origin.span))
                offset += len(piece.text)
        return placed


def _section(path: str, contract: Contract, clause: Clause) -> Section:
    piece = Piece(contract.document.cut(clause.span), path, clause.span.start)
    title, body_start = clause.title, clause.body_start - clause.span.start
    if title and len(title) > _LONGEST_TITLE:  # A short clause can pass for a heading.
        body_start, title = max(0, piece.text.find(title)), None
    depth = sum(1 for _ in contract.outline.lineage(clause)) - 1
    return Section((piece,), body_start, clause.number, title, depth, clause.part)
