"""What a page draws besides text: rules, filled shapes and pictures."""

import ctypes
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import repeat
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from veridict.documents.layout.sheet import Affine, Rectangle
from veridict.documents.pdf import calls
from veridict.documents.pdf.frame import Frame

_THIN = 3.0
"""In points, with the width of the stroke on both sides."""
_DARK = 110
_DEEPEST_FORM = 16
_MOST_SEGMENTS = 2_000
_CURVY = 12
"""A shape with more segments than this may be a letter."""


@dataclass(slots=True)
class Drawings:
    rules: list[Rectangle] = field(default_factory=list)
    """Level lines: underlines, strokes through text and the borders of tables."""
    fences: list[Rectangle] = field(default_factory=list)
    """Upright lines."""
    dark_shapes: list[Rectangle] = field(default_factory=list)
    pictures: list[Rectangle] = field(default_factory=list)
    outline_segments: int = 0
    """In filled shapes intricate enough to be letters."""

    scan_dpi: float | None = None
    """The resolution at which to read the page, if one picture fills most of it."""


class _Paint:
    def __init__(self) -> None:
        self._mode = calls.Answer(ctypes.c_int, 2)
        self._colour = calls.Answer(ctypes.c_uint, 4)

    def of(self, path: calls.Handle) -> tuple[int, int, list[int]]:
        """Whether the path is filled, whether it is stroked, and its red, green, blue and alpha."""
        calls.draw_mode(path, *self._mode.pointers)
        filled, stroked = self._mode.values[:]
        get_colour = calls.fill_colour if filled else calls.stroke_colour
        is_known = get_colour(path, *self._colour.pointers)
        return filled, stroked, self._colour.values[:] if is_known else [0, 0, 0, 0]


def read_drawings(page: pypdfium2.PdfPage, frame: Frame) -> Drawings:
    drawings = Drawings()
    count = pdfium.FPDFPage_CountObjects(page.raw)
    objects = list(map(calls.page_object, repeat(calls.reference(page.raw)), range(count)))
    edges, paint = calls.Answer(ctypes.c_float, 4), _Paint()
    for kind, drawn, matrix in _walk(objects, frame.from_file, _DEEPEST_FORM):
        if not calls.object_bounds(drawn, *edges.pointers):
            continue
        box = matrix.bounds(*edges.values[:])
        if kind == pdfium.FPDF_PAGEOBJ_IMAGE:
            drawings.pictures.append(box)
            area = (box[2] - box[0]) * (box[3] - box[1])
            if area > 0.5 * frame.width * frame.height:
                drawings.scan_dpi = max(drawings.scan_dpi or 0, _resolution(_typed(drawn), area))
        elif kind == pdfium.FPDF_PAGEOBJ_PATH:
            _add_path(drawings, drawn, box, matrix, paint)
    return drawings


def _walk(
    objects: list[calls.Handle], matrix: Affine, depth: int
) -> Iterator[tuple[int, calls.Handle, Affine]]:
    """Every object but text, also those inside forms, with the map from its space to ours."""
    for handle, kind in zip(objects, map(calls.object_type, objects), strict=True):
        if kind == pdfium.FPDF_PAGEOBJ_TEXT:
            continue
        if kind != pdfium.FPDF_PAGEOBJ_FORM:
            yield kind, handle, matrix
        elif depth:
            drawn = _typed(handle)
            count = pdfium.FPDFFormObj_CountObjects(drawn)
            inner = list(map(calls.form_object, repeat(handle), map(ctypes.c_ulong, range(count))))
            yield from _walk(inner, _own_matrix(drawn).then(matrix), depth - 1)


def _typed(handle: calls.Handle) -> Any:
    """As pypdfium2's own bindings want it."""
    return ctypes.cast(handle, pdfium.FPDF_PAGEOBJECT)


def _resolution(picture: Any, area: float) -> float:
    """Its own, within reason: enlarging a scan before it is cleaned only enlarges its grain."""
    width, height = ctypes.c_uint(), ctypes.c_uint()
    pdfium.FPDFImageObj_GetImagePixelSize(picture, width, height)
    return min(max(72 * math.sqrt(width.value * height.value / area), 100.0), 400.0)


def _own_matrix(drawn: Any) -> Affine:
    own = pdfium.FS_MATRIX(1, 0, 0, 1, 0, 0)
    pdfium.FPDFPageObj_GetMatrix(drawn, own)
    return Affine(own.a, own.b, own.c, own.d, own.e, own.f)


def _add_path(
    drawings: Drawings, handle: calls.Handle, box: Rectangle, matrix: Affine, paint: _Paint
) -> None:
    filled, stroked, (red, green, blue, alpha) = paint.of(handle)
    if not (filled or stroked) or alpha < 128 or (min(red, green, blue) > 240 and not stroked):
        return
    if _add_line(drawings, box):
        return
    path = _typed(handle)
    segments = pdfium.FPDFPath_CountSegments(path)
    if max(red, green, blue) < _DARK and (filled or segments == 2):
        drawings.dark_shapes.append(box)
    if filled and segments > _CURVY:
        drawings.outline_segments += segments
    if stroked and segments <= _MOST_SEGMENTS:
        for stroke in _strokes(path, segments, _own_matrix(path).then(matrix)):
            _add_line(drawings, stroke)


def _add_line(drawings: Drawings, box: Rectangle) -> bool:
    width, height = box[2] - box[0], box[3] - box[1]
    if height <= _THIN < width:
        drawings.rules.append(box)
    elif width <= _THIN < height:
        drawings.fences.append(box)
    return min(width, height) <= _THIN


def _strokes(path: Any, segments: int, matrix: Affine) -> Iterator[Rectangle]:
    """One path may draw a table's whole grid."""
    x, y = ctypes.c_float(), ctypes.c_float()
    last = (0.0, 0.0)
    for index in range(segments):
        segment = pdfium.FPDFPath_GetPathSegment(path, index)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        if pdfium.FPDFPathSegment_GetType(segment) == pdfium.FPDF_SEGMENT_LINETO:
            yield matrix.bounds(*last, x.value, y.value)
        last = (x.value, y.value)
