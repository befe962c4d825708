"""What was typed or drawn on a page afterwards: form fields, notes and marks."""

import ctypes
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from veridict.documents.layout.sheet import Rectangle
from veridict.documents.layout.wording import clean
from veridict.documents.pdf.frame import Frame

_NOT_SHOWN = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW
_MAY_COVER = (
    pdfium.FPDF_ANNOT_SQUARE,
    pdfium.FPDF_ANNOT_CIRCLE,
    pdfium.FPDF_ANNOT_POLYGON,
    pdfium.FPDF_ANNOT_HIGHLIGHT,
    pdfium.FPDF_ANNOT_INK,
    pdfium.FPDF_ANNOT_LINE,
    pdfium.FPDF_ANNOT_STAMP,
    pdfium.FPDF_ANNOT_FREETEXT,
)
_COMMENTS = (pdfium.FPDF_ANNOT_TEXT, pdfium.FPDF_ANNOT_CARET)
_TYPED_FIELDS = (
    pdfium.FPDF_FORMFIELD_TEXTFIELD,
    pdfium.FPDF_FORMFIELD_COMBOBOX,
    pdfium.FPDF_FORMFIELD_LISTBOX,
)
_TICKED_FIELDS = (pdfium.FPDF_FORMFIELD_CHECKBOX, pdfium.FPDF_FORMFIELD_RADIOBUTTON)


@dataclass(frozen=True, slots=True)
class Entry:
    """Text that someone typed onto the page."""

    text: str
    box: Rectangle


@dataclass(slots=True)
class Annotations:
    entries: list[Entry] = field(default_factory=list)
    struck: list[Rectangle] = field(default_factory=list)
    redacted: list[Rectangle] = field(default_factory=list)
    """Marked for redaction, which was never applied."""
    covers: list[Rectangle] = field(default_factory=list)
    """Marks that hide what is under them if they are dark."""
    has_comments: bool = False


def read_annotations(page: pypdfium2.PdfPage, frame: Frame) -> Annotations:
    found = Annotations()
    for index in range(pdfium.FPDFPage_GetAnnotCount(page.raw)):
        if annotation := pdfium.FPDFPage_GetAnnot(page.raw, index):
            try:
                _add(found, annotation, page.formenv, frame)
            finally:
                pdfium.FPDFPage_CloseAnnot(annotation)
    return found


def _add(found: Annotations, annotation: Any, form: Any, frame: Frame) -> None:
    kind = pdfium.FPDFAnnot_GetSubtype(annotation)
    if kind == pdfium.FPDF_ANNOT_LINK or pdfium.FPDFAnnot_GetFlags(annotation) & _NOT_SHOWN:
        return
    boxes = _boxes(annotation, frame)
    text = ""
    if kind == pdfium.FPDF_ANNOT_WIDGET:
        text = _field_value(annotation, form)
    elif kind == pdfium.FPDF_ANNOT_FREETEXT:
        text = _string(pdfium.FPDFAnnot_GetStringValue, annotation, b"Contents")
    elif kind == pdfium.FPDF_ANNOT_STRIKEOUT:
        found.struck += boxes
    elif kind == pdfium.FPDF_ANNOT_REDACT:
        found.redacted += boxes
    if text:
        found.entries.append(Entry(text, boxes[0]))
    if kind in _MAY_COVER:
        found.covers += boxes
    found.has_comments |= kind in _COMMENTS


def _boxes(annotation: Any, frame: Frame) -> list[Rectangle]:
    """A mark on text has a box for each line; anything else has one."""
    boxes = []
    quad = pdfium.FS_QUADPOINTSF()
    for index in range(pdfium.FPDFAnnot_CountAttachmentPoints(annotation)):
        if pdfium.FPDFAnnot_GetAttachmentPoints(annotation, index, quad):
            xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
            boxes.append(frame.from_file.bounds(min(xs), min(ys), max(xs), max(ys)))
    rect = pdfium.FS_RECTF()
    pdfium.FPDFAnnot_GetRect(annotation, rect)
    return boxes or [frame.from_file.bounds(rect.left, rect.top, rect.right, rect.bottom)]


def _field_value(annotation: Any, form: Any) -> str:
    kind = pdfium.FPDFAnnot_GetFormFieldType(form, annotation) if form else -1
    if kind in _TICKED_FIELDS:
        return "☒" if pdfium.FPDFAnnot_IsChecked(form, annotation) else "☐"
    if kind in _TYPED_FIELDS:
        return _string(pdfium.FPDFAnnot_GetFormFieldValue, form, annotation)
    # Merging PDFs often loses the form and keeps its fields.
    value = _string(pdfium.FPDFAnnot_GetStringValue, annotation, b"V") if kind < 0 else ""
    return {"Off": "☐", "Yes": "☒"}.get(value, value)


def _string(getter: Callable[..., int], *arguments: Any) -> str:
    size = getter(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size + 2)
    getter(*arguments, ctypes.cast(buffer, ctypes.POINTER(pdfium.FPDF_WCHAR)), size)
    return clean(buffer.raw[:size].decode("utf-16-le", "replace"))
