"""Web pages: EDGAR filings, portal exports and Word's saved HTML. Nothing is ever fetched."""

from veridict.documents.html.reader import read_html, read_markup, read_mhtml

__all__ = ["read_html", "read_markup", "read_mhtml"]
