"""PDF files: digital, scanned or both."""

from veridict.documents.pdf.reader import read_pdf

__all__ = ["read_pdf"]
