"""One PDF page to a sheet, by its text layer, by OCR or by both."""

from collections.abc import Sequence

import numpy as np
import pypdfium2

from veridict.documents.layout.asides import absorb
from veridict.documents.layout.sheet import Rectangle, Sheet
from veridict.documents.limits import Limits
from veridict.documents.model import FlagKind, Page, PageSource
from veridict.documents.pdf import marks
from veridict.documents.pdf.digital import DigitalPage, read_digital
from veridict.documents.pdf.legibility import is_garbage, reads_better
from veridict.documents.pdf.rendering import Rendering

_SCAN_DPI = 300
_PASTED_DPI = 200
_GLANCE_DPI = 110
_SCAN_COVER = 0.6
_PASTED_COVER = 0.03
"""The share of a page below which pictures are logos and signatures."""
_FEWEST_LETTERS = 80
"""In a picture among typed text: about a sentence."""
_OUTLINE_SEGMENTS = 1200
"""About as many as that sentence takes when its letters are drawn as shapes."""


def read_page(page: pypdfium2.PdfPage, number: int, limits: Limits) -> Sheet:
    digital = read_digital(page, number, limits)
    sheet, drawings = digital.sheet, digital.drawings
    whole = [(0.0, 0.0, sheet.width, sheet.height)]
    cover = _cover(drawings.pictures, sheet)
    is_scan = cover > _SCAN_COVER
    if is_garbage(digital.raw_text, is_scan):
        return _instead_of_layer(digital, _ocr(page, digital, whole, [], limits), is_scan)
    if not sheet.fragments and not sheet.asides:
        if (
            drawings.pictures
            or drawings.outline_segments
            or drawings.dark_shapes
            or digital.annotations.covers
        ):
            return _with_notices(_ocr(page, digital, whole, _typed(digital), limits), sheet)
        sheet.page = Page(number, PageSource.BLANK)
        return sheet
    areas = whole if drawings.outline_segments > _OUTLINE_SEGMENTS else drawings.pictures
    if areas is not whole and cover < _PASTED_COVER:
        return sheet
    covered = _letters_typed_over(digital, areas)
    if is_scan and covered < _FEWEST_LETTERS:
        return _beside_layer(sheet, _ocr(page, digital, whole, _typed(digital), limits))
    if _letters_untyped(page, digital, areas, limits) < max(_FEWEST_LETTERS, 0.1 * covered):
        return sheet
    if is_scan and digital.is_invisible:
        # Another program's OCR, which missed part of the page or is out of line with it.
        return _instead_of_layer(digital, _ocr(page, digital, whole, [], limits), is_scan)
    return _beside_layer(sheet, _ocr(page, digital, areas, _typed(digital), limits))


def _cover(pictures: Sequence[Rectangle], sheet: Sheet) -> float:
    """Some scanners store a page as many strips."""
    return sum(
        max(0, min(right, sheet.width) - max(left, 0))
        * max(0, min(bottom, sheet.height) - max(top, 0))
        for left, top, right, bottom in pictures
    ) / (sheet.width * sheet.height)


def _typed(digital: DigitalPage) -> list[Rectangle]:
    """Where the text is known already."""
    boxes = digital.word_boxes + np.array([-1, 0, 1, 0])
    return [*boxes.tolist(), *(entry.box for entry in digital.annotations.entries)]


def _letters_typed_over(digital: DigitalPage, areas: Sequence[Rectangle]) -> int:
    return int(digital.word_lengths[marks.touched(digital.word_boxes, areas)].sum())


def _letters_untyped(
    page: pypdfium2.PdfPage, digital: DigitalPage, areas: Sequence[Rectangle], limits: Limits
) -> int:
    from veridict.documents.ocr.ink import count_letters_in_lines

    rendering = Rendering(page, digital.frame, _GLANCE_DPI, limits)
    return count_letters_in_lines(rendering.showing(areas, _typed(digital)))


def _ocr(
    page: pypdfium2.PdfPage,
    digital: DigitalPage,
    areas: Sequence[Rectangle],
    typed: Sequence[Rectangle],
    limits: Limits,
) -> Sheet:
    from veridict.documents.ocr.ink import survey
    from veridict.documents.ocr.scan import read_scan

    pasted = areas is digital.drawings.pictures and not digital.drawings.scan_dpi

    dpi = digital.drawings.scan_dpi or (_PASTED_DPI if pasted else _SCAN_DPI)
    rendering = Rendering(page, digital.frame, dpi, limits)
    for box in digital.annotations.redacted:
        rendering.under(box)[:] = 0
    ink = survey(rendering.showing(areas, typed))
    points_per_pixel = max(digital.frame.width, digital.frame.height) / max(ink.paper.shape)
    return read_scan(ink, digital.sheet.page.number, points_per_pixel, limits, pasted=pasted)


def _text(sheet: Sheet) -> str:
    return " ".join(fragment.text for fragment in sheet.fragments)


def _with_notices(scanned: Sheet, typed: Sheet) -> Sheet:
    scanned.notices |= typed.notices
    return scanned


def _instead_of_layer(digital: DigitalPage, scanned: Sheet, is_scan: bool) -> Sheet:
    if scanned.page.source is not PageSource.OCR:
        if scanned.page.source is PageSource.BLANK:
            return digital.sheet
    elif not is_scan and not reads_better(_text(scanned), than=digital.raw_text):
        return digital.sheet
    return _with_notices(scanned, digital.sheet)


def _beside_layer(typed: Sheet, scanned: Sheet) -> Sheet:
    if scanned.page.source is PageSource.BLANK:
        return typed
    if scanned.page.source is PageSource.UNREAD:
        typed.notices.add(FlagKind.UNREAD_PAGES)
        if len(_text(typed)) < _FEWEST_LETTERS:
            typed.page = scanned.page
        return typed
    main, other = sorted((typed, scanned), key=lambda sheet: -len(_text(sheet)))
    absorb(main, other)
    main.page = scanned.page
    return main
