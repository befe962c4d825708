"""The PDFium functions that are called for every word or object of a page.

pypdfium2's bindings check and wrap each pointer, which costs more than the call. These take plain
addresses, so that `map` can drive them and have them write straight into an array.
"""

import ctypes
from collections.abc import Callable
from ctypes import c_double, c_int, c_uint, c_void_p
from typing import Any

import pypdfium2.raw as pdfium


def address(handle: Any) -> int:
    return ctypes.cast(handle, c_void_p).value or 0


def _bind(function: Any, result: Any, *arguments: Any) -> Callable[..., Any]:
    return ctypes.PYFUNCTYPE(result, *arguments)(address(function))


char_box = _bind(pdfium.FPDFText_GetLooseCharBox, c_int, c_void_p, c_int, c_void_p)
char_code = _bind(pdfium.FPDFText_GetUnicode, c_uint, c_void_p, c_int)
char_matrix = _bind(pdfium.FPDFText_GetMatrix, c_int, c_void_p, c_int, c_void_p)
char_object = _bind(pdfium.FPDFText_GetTextObject, c_void_p, c_void_p, c_int)
char_origin = _bind(pdfium.FPDFText_GetCharOrigin, c_int, c_void_p, c_int, c_void_p, c_void_p)
char_size = _bind(pdfium.FPDFText_GetFontSize, c_double, c_void_p, c_int)
fill_colour = _bind(pdfium.FPDFPageObj_GetFillColor, c_int, *[c_void_p] * 5)
form_object = _bind(pdfium.FPDFFormObj_GetObject, c_void_p, c_void_p, ctypes.c_ulong)
object_font = _bind(pdfium.FPDFTextObj_GetFont, c_void_p, c_void_p)
object_type = _bind(pdfium.FPDFPageObj_GetType, c_int, c_void_p)
page_object = _bind(pdfium.FPDFPage_GetObject, c_void_p, c_void_p, c_int)
render_mode = _bind(pdfium.FPDFTextObj_GetTextRenderMode, c_int, c_void_p)
