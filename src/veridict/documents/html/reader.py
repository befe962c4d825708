"""Reads an HTML file."""

import re
from collections.abc import Mapping

from lxml import etree

from veridict.documents.encoding import decode
from veridict.documents.errors import Unreadable
from veridict.documents.flags import STRUCK_TEXT, TRACKED_CHANGES, UNREAD_PICTURES
from veridict.documents.html.css import StyleSheet
from veridict.documents.html.flow import Flow
from veridict.documents.limits import ReadOptions
from veridict.documents.model import Document
from veridict.documents.page_breaks import join_pages
from veridict.documents.paragraphs import assemble, check_length

_CHARSET = re.compile(rb"""<(?:meta|\?xml)[^<>]*(?:charset|encoding)=["']?([\w-]+)""", re.I)
_EDGAR_WRAPPER = re.compile(r"\A\s*<DOCUMENT>.{0,1000}?<TEXT>", re.DOTALL | re.IGNORECASE)
_EDGAR_PAGE = re.compile(r"<PAGE>", re.IGNORECASE)
_EDGAR_COLUMNS = re.compile(r"<S>(?=\s*<C>)")  # A table's first column, not struck-out text.
_HEIGHT = re.compile(r"(?<![\w-])height:\s*(\d+)[.\d]*(?:px|pt)")
_MARKUP_BYTES_PER_CHARACTER = 10
_PAGE_PICTURE_HEIGHT = 500
_CHARACTERS_BESIDE_A_PICTURE = 200


def read_html(data: bytes, options: ReadOptions) -> Document:
    check_length(len(data) // _MARKUP_BYTES_PER_CHARACTER, options.limits)
    charset = _CHARSET.search(data, 0, 8192)
    return read_markup(decode(data, charset[1].decode() if charset else None), options)


def read_mhtml(data: bytes, options: ReadOptions) -> Document:
    """A web page saved as one file, with its pictures and style sheets."""
    from veridict.documents.mail.mime import parse_eml

    page = parse_eml(data)
    check_length(len(page.markup) // _MARKUP_BYTES_PER_CHARACTER, options.limits)
    return read_markup(page.markup, options)


def read_markup(markup: str, options: ReadOptions) -> Document:
    markup = _EDGAR_PAGE.sub("&lt;PAGE&gt;", _EDGAR_WRAPPER.sub("", markup.replace("\0", "")))
    markup = _EDGAR_COLUMNS.sub("", markup)
    flow = Flow(StyleSheet(markup))
    parser = etree.HTMLParser(target=flow, encoding="utf-8", no_network=True, huge_tree=True)  # type: ignore
    paragraphs = join_pages(etree.fromstring(markup.encode("utf-8", "replace") or b" ", parser))  # type: ignore
    if flow.pictures and not paragraphs:
        raise Unreadable("The web page shows only pictures. Save it as a PDF and review that.")
    flags = [f for f in flow.flags if f is not STRUCK_TEXT or TRACKED_CHANGES not in flow.flags]
    characters = sum(len(paragraph.text) for paragraph in paragraphs)
    mostly_pictures = characters < _CHARACTERS_BESIDE_A_PICTURE * len(flow.pictures)
    if any(_may_be_page(picture, mostly_pictures) for picture in flow.pictures):
        flags.append(UNREAD_PICTURES)
    return assemble("html", paragraphs, options.limits, flags)


def _may_be_page(picture: Mapping[str, str], if_size_unknown: bool) -> bool:
    styled = _HEIGHT.search(picture.get("style", "").lower())
    height = (styled[1] if styled else picture.get("height", ""))[:6]
    return int(height) >= _PAGE_PICTURE_HEIGHT if height.isdecimal() else if_size_unknown
