"""The PDFium functions that are called for every word or object of a page.

Checking and converting arguments costs several times what such a call does, so these declare no
argument types. The price: a Python `int` always goes as a C `int`. Pass a pointer as a `Handle`, a
`reference` or a `ctypes.byref`, never as an address, which would be cut to 32 bits.
"""

import ctypes
from collections.abc import Callable
from ctypes import c_double, c_int, c_uint, c_void_p
from typing import Any

import pypdfium2.raw as pdfium


class Handle(c_void_p):
    """As a result, it stays a pointer where a plain `c_void_p` would become an `int`."""


class Answer:
    """Room for the numbers that a function writes through pointers, to be used again and again."""

    def __init__(self, kind: Any, count: int) -> None:
        self.values = (kind * count)()
        size = ctypes.sizeof(kind)
        self.pointers = tuple(ctypes.byref(self.values, size * index) for index in range(count))


def reference(handle: Any) -> Any:
    """One of pypdfium2's handles, in the form that is quickest to pass many times."""
    return c_void_p.from_param(_address(handle))


def _address(handle: Any) -> int:
    return ctypes.cast(handle, c_void_p).value or 0


def _bind(function: Any, result: Any) -> Callable[..., Any]:
    return ctypes.PYFUNCTYPE(result)(_address(function))


char_box = _bind(pdfium.FPDFText_GetLooseCharBox, c_int)
char_code = _bind(pdfium.FPDFText_GetUnicode, c_uint)
char_matrix = _bind(pdfium.FPDFText_GetMatrix, c_int)
char_object = _bind(pdfium.FPDFText_GetTextObject, Handle)
char_origin = _bind(pdfium.FPDFText_GetCharOrigin, c_int)
char_size = _bind(pdfium.FPDFText_GetFontSize, c_double)
draw_mode = _bind(pdfium.FPDFPath_GetDrawMode, c_int)
fill_colour = _bind(pdfium.FPDFPageObj_GetFillColor, c_int)
form_object = _bind(pdfium.FPDFFormObj_GetObject, Handle)
object_bounds = _bind(pdfium.FPDFPageObj_GetBounds, c_int)
object_font = _bind(pdfium.FPDFTextObj_GetFont, c_void_p)
object_type = _bind(pdfium.FPDFPageObj_GetType, c_int)
page_object = _bind(pdfium.FPDFPage_GetObject, Handle)
render_mode = _bind(pdfium.FPDFTextObj_GetTextRenderMode, c_int)
stroke_colour = _bind(pdfium.FPDFPageObj_GetStrokeColor, c_int)
