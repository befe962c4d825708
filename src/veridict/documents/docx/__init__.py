"""Word documents, read from their XML as Word shows them with every change accepted."""

from veridict.documents.docx.reader import read_docx

__all__ = ["read_docx"]
