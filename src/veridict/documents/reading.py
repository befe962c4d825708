"""One file to one document: recognises the format and hands the file to its reader.

Readers are imported when first needed, so that a room of PDFs never pays for Word's.
"""

import io
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module

from veridict.documents.archives import check_size
from veridict.documents.errors import Unsupported
from veridict.documents.limits import ReadOptions
from veridict.documents.mail.model import Mail
from veridict.documents.model import Document
from veridict.documents.recognition import Format, recognise

_Reader = Callable[[bytes, ReadOptions], Document]

_DEFAULT_OPTIONS = ReadOptions()
_READERS = {
    Format.PDF: ("pdf", "read_pdf"),
    Format.IMAGE: ("ocr", "read_image"),
    Format.DOCX: ("docx", "read_docx"),
    Format.DOC: ("libreoffice", "read_doc"),
    Format.RTF: ("libreoffice", "read_rtf"),
    Format.ODT: ("libreoffice", "read_odt"),
    Format.WORD_XML: ("libreoffice", "read_word_xml"),
    Format.HTML: ("html", "read_html"),
    Format.MHTML: ("html", "read_mhtml"),
}


def read_document(data: bytes, name: str, options: ReadOptions = _DEFAULT_OPTIONS) -> Document:
    """The document in a file. Raises a `ReadError` that tells the lawyer why there is none."""
    check_size(len(data), options.limits)
    format = recognise(io.BytesIO(data), name)
    if format is Format.ZIP:
        raise Unsupported("A zip holds several files. Review it as a room.")
    if format in (Format.EML, Format.MSG):
        return _read_mail(parse_mail(data, format), options)
    if format is Format.TEXT:
        return _read_text(data, name, options)
    module, function = _READERS[format]
    reader: _Reader = getattr(import_module(f"veridict.documents.{module}"), function)
    return reader(data, options)


def parse_mail(data: bytes, format: Format) -> Mail:
    if format is Format.MSG:
        from veridict.documents.mail.outlook import parse_msg

        return parse_msg(data)
    from veridict.documents.mail.mime import parse_eml

    return parse_eml(data)


def _read_text(data: bytes, name: str, options: ReadOptions) -> Document:
    from veridict.documents.text import read_text

    return read_text(data, options, is_markdown=name.lower().endswith((".md", ".markdown")))


def _read_mail(mail: Mail, options: ReadOptions) -> Document:
    """The message itself. Its attachments are files of the room in their own right."""
    from veridict.documents.html import read_html
    from veridict.documents.text import read_text

    read = read_html if mail.body_name.endswith(".html") else read_text
    return replace(read(mail.body_file(), options), format="email")
