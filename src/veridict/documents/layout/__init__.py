"""Printed pages to paragraphs, whether the words came from a PDF's text layer or from OCR."""
