"""Scans: pictures of pages, whether files of their own or inside a PDF."""

from veridict.documents.ocr.images import read_image

__all__ = ["read_image"]
