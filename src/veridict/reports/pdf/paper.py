"""Sets a paper as a PDF."""

from pathlib import Path

from veridict.reports.blocks import Paper, Table, fits_a_page
from veridict.reports.pdf.typesetting import Pdf, typeset


def as_pdf(paper: Paper) -> Pdf:
    whole = [list(map(fits_a_page, b.rows)) if isinstance(b, Table) else [] for b in paper.blocks]
    return typeset(Path(__file__).with_suffix(".typ"), {"paper": paper, "whole_rows": whole})
