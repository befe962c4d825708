"""Real PDFs and scans, drawn to order."""

import io
import shutil

import pypdfium2
import pytest
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfgen.canvas import Canvas

from veridict.documents.limits import ReadOptions
from veridict.documents.pdf import read_pdf

FONT, BOLD, SIZE, LEADING = "Times-Roman", "Times-Bold", 11, 13.5

ASSIGNMENT = (
    "7.1 Neither party may assign this Agreement without the prior written consent of the other "
    "party, which shall not be unreasonably withheld, except to the buyer of all of its assets."
)
CAP = (
    "8.2 The total liability of the Supplier under this Agreement shall not exceed the fees paid "
    "in the twelve months before the claim arose, whether in contract, in tort or otherwise."
)
LAW = (
    "9.3 This Agreement is governed by the laws of the State of Delaware, and each party submits "
    "to the courts of that state for any dispute that arises from it or is connected with it."
)
CLAUSES = [ASSIGNMENT, CAP, LAW]

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")


class Paper(Canvas):
    """A canvas of US letter size that can set a paragraph."""

    def __init__(self, **settings):
        self._file = io.BytesIO()
        super().__init__(self._file, **{"pagesize": (612, 792), "invariant": True, **settings})

    def line_of(self, text, x=72, y=700, font=FONT, size=SIZE):
        """Returns where the line ends."""
        self.setFont(font, size)
        self.drawString(x, y, text)
        return x + self.stringWidth(text, font, size)

    def paragraphs(self, texts, x=72, y=700, width=468, leading=LEADING, gap=9, justify=False):
        """Returns the height of the next free line."""
        for text in texts:
            lines = simpleSplit(text, FONT, SIZE, width)
            for number, line in enumerate(lines, 1):
                spare = width - self.stringWidth(line, FONT, SIZE)
                stretch = spare / line.count(" ") if justify and number < len(lines) else 0
                self.setFont(FONT, SIZE)
                self.drawString(x, y, line, wordSpace=stretch)
                y -= leading
            y -= gap
        return y

    def picture(self, image, x=0, y=0, width=612, height=792):
        self.drawImage(ImageReader(image), x, y, width, height)

    def data(self):
        return self.getpdfdata()

    def read(self, **options):
        return read(self.data(), **options)


def read(data, **options):
    return read_pdf(data, ReadOptions(**options))


def page_of(texts, **layout):
    paper = Paper()
    paper.paragraphs(texts, **layout)
    return paper


def picture_of(paper, dpi=200):
    with pypdfium2.PdfDocument(paper.data()) as pdf:
        return pdf[0].render(scale=dpi / 72).to_pil().convert("L")


def edited(data, edit):
    """The PDF after `edit` has had its first page."""
    saved = io.BytesIO()
    with pypdfium2.PdfDocument(data) as pdf:
        edit(pdf[0])
        pdf.save(saved)
    return saved.getvalue()


def blocks(document):
    return [document.cut(block.span) for block in document.blocks]


def flags(document):
    return {flag.kind: flag.pages for flag in document.flags}
