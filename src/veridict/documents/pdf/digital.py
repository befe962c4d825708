"""What a page says in type: its text layer and its filled fields, less what is struck or hidden."""

from contextlib import closing
from dataclasses import dataclass, replace

import numpy as np
import pypdfium2
from numpy.typing import NDArray

from veridict.documents.layout.asides import absorb
from veridict.documents.layout.sheet import Sheet
from veridict.documents.layout.wording import REDACTED
from veridict.documents.limits import Limits
from veridict.documents.model import FlagKind, Page, PageSource
from veridict.documents.pdf import marks
from veridict.documents.pdf.annotations import Annotations, Entry, read_annotations
from veridict.documents.pdf.deletions import Deletions, is_blacked_out
from veridict.documents.pdf.drawings import Drawings, read_drawings
from veridict.documents.pdf.entries import place_entries
from veridict.documents.pdf.fragments import Marks, read_fragments
from veridict.documents.pdf.frame import Boxes, Frame
from veridict.documents.pdf.rendering import Rendering
from veridict.documents.pdf.text_layer import TextLayer, Words, is_square

_CHECKING_DPI = 130


@dataclass(frozen=True, slots=True)
class DigitalPage:
    sheet: Sheet
    frame: Frame
    drawings: Drawings
    annotations: Annotations
    raw_text: str
    word_boxes: Boxes
    """Of the words that run level or upright, if there are pictures or shapes to tell them from."""
    word_lengths: NDArray[np.intp]
    is_invisible: bool


def read_digital(page: pypdfium2.PdfPage, number: int, limits: Limits) -> DigitalPage:
    shown = page.get_rotation() // 90
    layer, turns = _upright_layer(page, shown)
    with closing(layer):
        frame = Frame.of(page, turns, shown)
        drawings, annotations = read_drawings(page, frame), read_annotations(page, frame)
        words = layer.words(frame)
        raw_text = layer.cut(0, len(layer.text))
        sheet = _blank_sheet(number, frame)
        sheet.rules, sheet.fences = drawings.rules, drawings.fences
        rendering = Rendering(page, frame, _CHECKING_DPI, limits)
        sheet.notices = _delete(
            layer, Deletions(layer, words, frame), drawings, annotations, rendering
        )
        sideways = set()
        for fragment, turned in read_fragments(
            layer, words, _marks(words, drawings, annotations), frame
        ):
            if turned:
                sideways.add(turned)
            else:
                sheet.fragments.append(fragment)
        for turned in sorted(sideways):
            absorb(
                sheet, _read_sideways(layer, number, Frame.of(page, (turns + turned) % 4, shown))
            )
        level = _level_words(layer, words) if drawings.pictures or drawings.outline_segments else []
        invisible = bool(level) and layer.is_invisible(int(words.starts[level[len(level) // 2]]))
    entries = [_shown(entry, annotations, rendering) for entry in annotations.entries]
    if entries != annotations.entries:
        sheet.notices.add(FlagKind.HIDDEN_TEXT)
    place_entries(sheet, entries)
    lengths = (words.ends - words.starts)[level]
    return DigitalPage(
        sheet, frame, drawings, annotations, raw_text, words.boxes[level], lengths, invisible
    )


def _upright_layer(page: pypdfium2.PdfPage, shown: int) -> tuple[TextLayer, int]:
    """PDFium orders text as the page is shown, which scrambles it if that is not upright."""
    layer = TextLayer(page)
    turns = layer.turns()
    if turns is None or turns == shown:
        return layer, shown
    layer.close()
    page.set_rotation(90 * turns)
    try:
        return TextLayer(page), turns
    finally:
        page.set_rotation(90 * shown)


def _blank_sheet(number: int, frame: Frame) -> Sheet:
    return Sheet(Page(number, PageSource.TEXT), frame.width, frame.height, frame.to_view)


def _delete(
    layer: TextLayer,
    find: Deletions,
    drawings: Drawings,
    annotations: Annotations,
    rendering: Rendering,
) -> set[FlagKind]:
    covers = [*drawings.dark_shapes, *drawings.pictures, *annotations.covers]
    hidden = find.hidden(covers, rendering) + find.within(annotations.redacted)
    struck = find.struck(drawings.rules) + find.within(annotations.struck)
    filled = find.within([entry.box for entry in annotations.entries])
    notices = {FlagKind.HIDDEN_TEXT} if hidden else set()
    if annotations.has_comments or any(layer.text[index].isalnum() for index in struck):
        notices.add(FlagKind.MARKUP)
    layer.delete(gone=struck + [i for i in filled if layer.text[i] == "_"], withheld=hidden)
    return notices


def _level_words(layer: TextLayer, words: Words) -> list[int]:
    """A watermark is left out, for its box takes in the text beneath it."""
    heights = words.boxes[:, 3] - words.boxes[:, 1]
    level = heights <= 1.5 * (np.median(heights) if len(heights) > 20 else 0)
    for word in np.flatnonzero(~level).tolist():
        level[word] = is_square(layer.pose(int(words.starts[word]))[0])
    return [*np.flatnonzero(level).tolist()]


def _marks(words: Words, drawings: Drawings, annotations: Annotations) -> Marks:
    blanks = [entry.box for entry in annotations.entries]
    return Marks(
        underlined=marks.underlined(words.boxes, drawings.rules),
        fenced=marks.fenced(words.boxes, drawings.fences),
        in_blank=marks.touched(words.boxes, blanks),
    )


def _read_sideways(layer: TextLayer, number: int, frame: Frame) -> Sheet:
    words, sheet = layer.words(frame), _blank_sheet(number, frame)
    none = np.zeros(len(words.starts), dtype=bool)
    found = read_fragments(layer, words, Marks(none, none, none), frame)
    sheet.fragments = [fragment for fragment, turned in found if not turned]
    return sheet


def _shown(entry: Entry, annotations: Annotations, rendering: Rendering) -> Entry:
    box = np.array([entry.box])
    covers = [cover for cover in annotations.covers if cover != entry.box]
    is_covered = marks.touched(box, covers)[0] and is_blacked_out(entry.box, rendering)
    if is_covered or marks.touched(box, annotations.redacted)[0]:
        return replace(entry, text=REDACTED)
    return entry
