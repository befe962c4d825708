"""One PDF page to a sheet."""

from contextlib import closing

import pypdfium2

from veridict.documents.layout.sheet import Sheet
from veridict.documents.limits import Limits
from veridict.documents.model import FlagKind, Page, PageSource
from veridict.documents.pdf import marks
from veridict.documents.pdf.drawings import read_drawings
from veridict.documents.pdf.fragments import Marks, read_fragments
from veridict.documents.pdf.frame import Frame
from veridict.documents.pdf.text_layer import TextLayer


def read_page(page: pypdfium2.PdfPage, number: int, limits: Limits) -> Sheet:
    shown = page.get_rotation() // 90
    with closing(TextLayer(page)) as layer:
        turns = layer.turns()
        frame = Frame.of(page, shown if turns is None else turns, shown)
        drawings = read_drawings(page, frame)
        words = layer.words(frame)
        found = Marks(
            marks.underlined(words.boxes, drawings.rules),
            marks.fenced(words.boxes, drawings.fences),
        )
        fragments = [f for f, turned in read_fragments(layer, words, found, frame) if not turned]
    if not fragments and drawings.pictures:
        return Sheet(Page(number, PageSource.UNREAD, 0.0), notices={FlagKind.UNREAD_PAGES})
    source = PageSource.TEXT if fragments else PageSource.BLANK
    return Sheet(Page(number, source), frame.width, frame.height, frame.to_view, fragments)
