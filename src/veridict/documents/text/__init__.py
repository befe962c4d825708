"""Plain text and Markdown."""

from veridict.documents.text.reader import read_text

__all__ = ["read_text"]
