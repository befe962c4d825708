"""A PDF file to a document, page by page."""

import threading
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

import pypdfium2
import pypdfium2.raw as pdfium

from veridict.documents.errors import Unreadable
from veridict.documents.layout.assembly import assemble
from veridict.documents.layout.pages import check_file_size, read_pages, unread_sheet
from veridict.documents.layout.sheet import Sheet
from veridict.documents.limits import Limits, ReadOptions
from veridict.documents.model import Document, Flag, FlagKind, PageSource
from veridict.documents.pdf.page import read_page

_PDFIUM = threading.Lock()
"""PDFium crashes if two threads are in it at once."""

_DAMAGED = "The PDF is damaged or was cut short. Ask for it to be uploaded again."
_CUT_SHORT = "The PDF was cut short, so text may be missing. Ask for it to be uploaded again."
_REASONS = {
    pdfium.FPDF_ERR_PASSWORD: "The PDF needs a password. Ask for an unlocked copy.",
    pdfium.FPDF_ERR_SECURITY: "The PDF is locked by rights management. Ask for an unlocked copy.",
    pdfium.FPDF_ERR_SUCCESS: "The PDF has no pages. Ask for it to be uploaded again.",
}


def read_pdf(data: bytes, options: ReadOptions) -> Document:
    """Raises `Unreadable` for a file that is locked, damaged or past a limit."""
    check_file_size(data, options.limits)
    with _PDFIUM, closing(_open(data)) as pdf:
        sheets = read_pages(len(pdf), lambda number: _read(pdf, number, options.limits), options)
        flags = tuple(_unread_parts(pdf))
    if _is_cut_short(data):
        if not any(sheet.fragments for sheet in sheets):
            raise Unreadable(_DAMAGED)
        # A page whose content was lost looks blank.
        sheets = [
            unread_sheet(s.page.number) if s.page.source is PageSource.BLANK else s for s in sheets
        ]
        flags += (Flag(FlagKind.UNREAD_PAGES, _CUT_SHORT),)
    document = assemble("pdf", sheets)
    return replace(document, flags=document.flags + flags)


def _is_cut_short(data: bytes) -> bool:
    """PDFium rebuilds what it can of such a file, and says nothing."""
    return data.find(b" obj", max(0, data.rfind(b"startxref"))) >= 0


def _unread_parts(pdf: pypdfium2.PdfDocument) -> Iterator[Flag]:
    if count := pdf.count_attachments():
        message = f"The PDF has files attached ({count}), which were not read. Save them beside it."
        yield Flag(FlagKind.UNREAD_PAGES, message)
    if pdf.get_formtype() == pdfium.FORMTYPE_XFA_FULL:
        message = "The PDF is an XFA form, whose content was not read. Ask for a printed copy."
        yield Flag(FlagKind.UNREAD_PAGES, message)


def _open(data: bytes) -> pypdfium2.PdfDocument:
    try:
        pdf = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        raise Unreadable(_REASONS.get(error.err_code, _DAMAGED)) from None
    if pdf.get_formtype() == pdfium.FORMTYPE_ACRO_FORM:
        pdf.init_forms()
    return pdf


def _read(pdf: pypdfium2.PdfDocument, number: int, limits: Limits) -> Sheet:
    try:
        with closing(pdf[number - 1]) as page:
            return read_page(page, number, limits)
    except pypdfium2.PdfiumError:
        return unread_sheet(number)
