"""Reads a text or Markdown file."""

from veridict.documents.encoding import decode
from veridict.documents.flags import STRUCK_TEXT
from veridict.documents.limits import ReadOptions
from veridict.documents.model import Document
from veridict.documents.paragraphs import assemble, check_length
from veridict.documents.text import markdown
from veridict.documents.text.wrapping import typed_paragraphs
from veridict.documents.wording import unquote

_WIDEST_CHARACTER_BYTES = 4


def read_text(data: bytes, options: ReadOptions, *, is_markdown: bool = False) -> Document:
    check_length(len(data) // _WIDEST_CHARACTER_BYTES, options.limits)
    text = decode(data)
    check_length(len(text), options.limits)
    if not (is_markdown or markdown.looks_like_markdown(text)):
        return assemble("text", typed_paragraphs(text), options.limits)
    paragraphs = list(markdown.without_marks(typed_paragraphs(unquote(text))))
    flags = [STRUCK_TEXT] if markdown.STRUCK.search(text) else []
    return assemble("markdown", paragraphs, options.limits, flags)
