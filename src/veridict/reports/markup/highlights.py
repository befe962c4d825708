"""A copy of a PDF with a Highlight annotation for each note."""

from collections import defaultdict
from collections.abc import Sequence
from io import BytesIO

import pypdfium2
from pypdf import PdfReader, PdfWriter
from pypdf.annotations import Highlight
from pypdf.generic import ArrayObject, FloatObject, NameObject, TextStringObject

from veridict.documents.model import Document, Line
from veridict.reports.markup.notes import Note
from veridict.reports.markup.quads import Quad, Sheet


def highlighted(original: bytes, document: Document, notes: Sequence[Note]) -> bytes:
    """A passage that runs over a page has its note on each."""
    lines: defaultdict[int, list[Line]] = defaultdict(list)
    for line in document.lines:
        lines[line.box.page].append(line)
    by_page: defaultdict[int, list[Note]] = defaultdict(list)
    for note in notes:
        for number in {box.page for box in document.boxes(note.span)}:
            by_page[number].append(note)
    writer, saved = PdfWriter(clone_from=PdfReader(BytesIO(original))), BytesIO()
    with pypdfium2.PdfDocument(original) as pdf:
        for number in sorted(by_page):
            page = pdf[number - 1]
            sheet = Sheet(page, document, lines[number])
            for note in by_page[number]:
                writer.add_annotation(number - 1, _annotation(note, list(sheet.quads(note.span))))
            page.close()
    writer.write(saved)
    return saved.getvalue()


def _annotation(note: Note, quads: Sequence[Quad]) -> Highlight:
    points = [point for quad in quads for point in quad]
    xs, ys = zip(*points, strict=True)
    annotation = Highlight(
        rect=(min(xs), min(ys), max(xs), max(ys)),
        quad_points=ArrayObject(FloatObject(round(n, 2)) for point in points for n in point),
        highlight_color=note.tint.value,
        printing=True,
        title_bar="Veridict",
    )
    annotation[NameObject("/Contents")] = TextStringObject(note.text)
    return annotation
