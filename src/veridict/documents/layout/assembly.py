"""Sheets to a document."""

from collections import deque
from collections.abc import Iterator, Sequence

from veridict.documents.builder import DocumentBuilder, PrintedLine
from veridict.documents.layout.flow import read_through
from veridict.documents.layout.folios import missing_pages, one_page_each
from veridict.documents.layout.hyphens import Hyphenation
from veridict.documents.layout.measures import body_size
from veridict.documents.layout.passages import Passage, PlacedLine
from veridict.documents.layout.sheet import Sheet
from veridict.documents.layout.wording import SOFT_HYPHEN
from veridict.documents.model import Document, Flag, FlagKind, Style

_MESSAGES = {
    FlagKind.UNREAD_PAGES: "Some pages could not be read, in whole or in part. Read them by eye.",
    FlagKind.WEAK_SCAN: "The scan is poor, so words and figures may be misread. Check the page.",
    FlagKind.MARKUP: "The file is a markup. Struck-through text and comments were left out.",
    FlagKind.HIDDEN_TEXT: "Text survives under a redaction box. It was withheld from the review.",
}


def assemble(format: str, sheets: Sequence[Sheet]) -> Document:
    size = body_size(fragment for sheet in sheets for fragment in sheet.fragments)
    printed_pages = one_page_each(sheets)
    passages = list(read_through(printed_pages, size))
    hyphenation = Hyphenation(
        line.fragment.text for passage in passages for cell in passage.cells for line in cell
    )
    builder = DocumentBuilder()
    asides = deque(aside for sheet in sheets for aside in sheet.asides)
    for passage in passages:
        first = passage.cells[0]
        while asides and asides[0][0].box.page < first[0].column.sheet.page.number:
            builder.add_printed(asides.popleft())
        lines = list(_printed(passage, hyphenation))
        builder.add_printed(lines, passage.kind, _style(first, lines, size))
    for aside in asides:
        builder.add_printed(aside)
    flags = (*_flags(sheets), *missing_pages(printed_pages))
    return builder.build(format, (sheet.page for sheet in sheets), flags)


def _printed(passage: Passage, hyphenation: Hyphenation) -> Iterator[PrintedLine]:
    for cell in passage.cells:
        for index, line in enumerate(cell, 1):
            text = line.fragment.text
            if index < len(cell):
                text = hyphenation.join(text, cell[index].fragment.text)
            elif cell is not passage.cells[-1]:
                text += "\t"
            yield PrintedLine(text.replace(SOFT_HYPHEN, "-"), line.column.sheet.box(line.fragment))


def _style(cell: Sequence[PlacedLine], printed: Sequence[PrintedLine], body: float) -> Style:
    first, measures = cell[0].fragment, cell[0].column.measures
    emphasis = offset = 0
    for line, final in zip(cell, printed, strict=False):
        if line.fragment.emphasis:
            emphasis = offset + min(line.fragment.emphasis, len(final.text.rstrip()))
        if line.fragment.emphasis < len(line.fragment.text):
            break
        offset += len(final.text)
    return Style(
        emphasis,
        scale=round(first.size / body, 2),
        indent=round(max(0.0, first.left - measures.left), 1),
        centered=len(cell) == len(printed) and all(line.is_centered for line in cell),
    )


def _flags(sheets: Sequence[Sheet]) -> Iterator[Flag]:
    for kind, message in _MESSAGES.items():
        if pages := tuple(sheet.page.number for sheet in sheets if kind in sheet.notices):
            yield Flag(kind, message, pages)
