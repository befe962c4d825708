"""A document's text in stretches, each of which is set as paragraphs when it comes into view."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from veridict.documents.model import Block, BlockKind, Document, Page, Span
from veridict.service.sources.opening import Opened

STRETCH = 12_000
"""In characters: about three pages."""
_POINTS_A_STEP = 24
_MOST_STEPS = 3


@dataclass(frozen=True, slots=True)
class Run:
    """Runs hold every character of the text once, with the tab or newline that follows them."""

    start: int
    text: str
    strong: bool
    pages: tuple[Page, ...]
    """Those that begin just before it."""


@dataclass(frozen=True, slots=True)
class Paragraph:
    kind: BlockKind
    centered: bool
    indent: int
    pages: tuple[Page, ...]
    cells: tuple[tuple[Run, ...], ...]
    """Only the row of a table has several."""


def stretches(document: Document) -> Iterator[Span]:
    """Cut between paragraphs or, where one is too long, between words."""
    text, start = document.text, 0
    while len(text) - start > STRETCH:
        cuts = (text.rfind(mark, start, start + STRETCH) + 1 for mark in "\n ")
        end = next(filter(None, cuts), start + STRETCH)
        yield Span(start, end)
        start = end
    yield Span(start, len(text))


def paragraphs(opened: Opened, span: Span, *, with_pages: bool = True) -> Iterator[Paragraph]:
    document, starts = opened.document, opened.page_starts if with_pages else {}
    turns = sorted(offset for offset in starts if span.start <= offset < span.end)
    for index in range(document.block_at(span.start), len(document.blocks)):
        block = document.blocks[index]
        start = max(block.span.start, span.start)
        end = min(block.span.end + 1, span.end, len(document.text))
        if start >= end:
            return
        inside = turns[bisect_right(turns, start) : bisect_right(turns, end - 1)]
        pages = {offset: tuple(starts[offset]) for offset in inside}
        cells = _cells(document.text, block, Span(start, end))
        yield Paragraph(
            kind=block.kind,
            centered=block.style.centered,
            indent=min(max(round(block.style.indent / _POINTS_A_STEP), 0), _MOST_STEPS),
            pages=tuple(starts.get(start, ())),
            cells=tuple(tuple(_runs(document.text, block, cell, pages)) for cell in cells),
        )


def _cells(text: str, block: Block, span: Span) -> Iterator[Span]:
    start = span.start
    while block.kind is BlockKind.TABLE_ROW and (end := text.find("\t", start, span.end - 1) + 1):
        yield Span(start, end)
        start = end
    yield Span(start, span.end)


def _runs(text: str, block: Block, cell: Span, pages: dict[int, tuple[Page, ...]]) -> Iterator[Run]:
    strong_end = block.span.start + block.style.emphasis
    cuts = sorted({cut for cut in (strong_end, *pages) if cell.start < cut < cell.end})
    for start, end in pairwise((cell.start, *cuts, cell.end)):
        yield Run(start, text[start:end], start < strong_end, pages.get(start, ()))
