"""Contracts marked up: PDFs with the findings highlighted, redlines and riders."""
