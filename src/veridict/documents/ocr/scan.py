"""One scanned page to a sheet, with an honest word on how well it was read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from veridict.documents.layout.pages import unread_sheet
from veridict.documents.layout.sheet import Affine, Sheet
from veridict.documents.limits import Limits
from veridict.documents.model import FlagKind, Page, PageSource
from veridict.documents.ocr import rapid, tesseract
from veridict.documents.ocr.cleaning import CleanPage, clean_page
from veridict.documents.ocr.engine import EngineFailed, Lines
from veridict.documents.ocr.fragments import to_fragments
from veridict.documents.ocr.ink import Gray, Ink
from veridict.documents.ocr.straighten import Upright, straighten

_BLANK_COVER = 0.00005
"""Less ink than a short word has."""
_WEAK = 0.85
_MAYBE_UPSIDE_DOWN = 0.65
_UNREADABLE = 0.35
_BORDER = 20


@dataclass(frozen=True, slots=True)
class _Reading:
    upright: Upright
    page: CleanPage
    lines: Lines
    confidence: float


def read_scan(
    ink: Ink, number: int, points_per_pixel: float, limits: Limits, *, pasted: bool = False
) -> Sheet:
    """A picture that was `pasted` into a typed page was not put there upside down."""
    if ink.cover < _BLANK_COVER:
        return Sheet(Page(number, PageSource.BLANK))
    if not len(ink.letters):
        return unread_sheet(number)
    seconds = limits.page_seconds / 3
    reading = _read(straighten(ink, may_be_inverted=not pasted), seconds)
    if reading.confidence < _MAYBE_UPSIDE_DOWN and not pasted:
        other = _read(reading.upright.upside_down(), seconds)
        reading = max(reading, other, key=lambda tried: tried.confidence)
    sheet = _to_sheet(reading, ink, number, points_per_pixel)
    return sheet if sheet.fragments and reading.confidence >= _UNREADABLE else unread_sheet(number)


def _to_sheet(reading: _Reading, ink: Ink, number: int, points_per_pixel: float) -> Sheet:
    """With its margins back, by which layout tells a header."""
    from_scan, (rows, columns) = reading.upright.from_scan, ink.paper.shape
    scale = points_per_pixel / float(np.hypot(from_scan.a, from_scan.b))
    left, top, right, bottom = from_scan.bounds(0, 0, columns, rows)
    to_points = Affine(e=-left, f=-top).then(Affine(a=scale, d=scale))
    return Sheet(
        Page(number, PageSource.OCR, round(reading.confidence, 2)),
        (right - left) * scale,
        (bottom - top) * scale,
        from_scan.then(to_points).inverse().then(Affine(a=1 / columns, d=1 / rows)),
        to_fragments(reading.lines, reading.page, to_points),
        notices={FlagKind.WEAK_SCAN} if reading.confidence < _WEAK else set(),
        rules=[to_points.bounds(*rule) for rule in reading.page.rules],
        fences=[to_points.bounds(*fence) for fence in reading.page.fences],
    )


def _read(upright: Upright, seconds: float) -> _Reading:
    page = clean_page(upright)
    pictures, corners = [], []
    for left, top, right, bottom in page.regions:
        region = page.paper[top:bottom, left:right]
        x, y, width, height = cv2.boundingRect((region < 200).astype(np.uint8))
        if width and height:
            cut = region[y : y + height, x : x + width]
            pictures.append(np.pad(cut, _BORDER, constant_values=255))
            corners.append((left + x - _BORDER, top + y - _BORDER))
    lines = [
        [
            replace(w, left=w.left + x, top=w.top + y, right=w.right + x, bottom=w.bottom + y)
            for w in line
        ]
        for (x, y), found in zip(corners, _recognise(pictures, seconds), strict=True)
        for line in found
    ]
    return _Reading(upright, page, lines, _confidence(lines, page))


def _recognise(pictures: Sequence[Gray], seconds: float) -> list[Lines]:
    if not pictures:
        return []
    try:
        return tesseract.read(pictures, seconds)
    except EngineFailed:
        return rapid.read(pictures, seconds)


def _confidence(lines: Lines, page: CleanPage) -> float:
    """The engine's own, lowered by the share of the page's letters that it passed over."""
    words = [word for line in lines for word in line]
    if not words or not len(page.letters):
        return 0.0
    left, top, width, height, _ = page.letters.T
    x, y = left + width / 2, top + height / 2
    read = np.zeros(len(x), dtype=bool)
    for word in words:
        read |= (word.left <= x) & (x <= word.right) & (word.top <= y) & (y <= word.bottom)
    lengths = [len(word.text) for word in words]
    return float(np.average([word.confidence for word in words], weights=lengths) * read.mean())
