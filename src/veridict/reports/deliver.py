"""Writes what a lawyer opens: report.html, chart.xlsx and the sources that they link to."""

from pathlib import Path

from veridict.deal.engagement import Engagement
from veridict.reports.chart.workbook import render_chart
from veridict.reports.digest import Digest
from veridict.reports.html.report import render_report
from veridict.reports.sources import Sources, remove_other_sources, write_sources
from veridict.reports.writing import DeliveryError, remove_partial_files, write_if_changed
from veridict.results.review import Review

__all__ = ["CHART", "REPORT", "DeliveryError", "Sources", "write_deliverables"]

CHART = "chart.xlsx"
REPORT = "report.html"


def write_deliverables(
    review: Review, sources: Sources, folder: Path, engagement: Engagement | None = None
) -> None:
    """Raises `DeliveryError` if a file cannot be written.

    Sources are added first and removed last, so no link is dead if the run stops half way. The
    chart follows the report because it is the file most likely to be open and locked.
    """
    digest = Digest(review)
    write_sources(digest.rows, sources, folder)
    write_if_changed(folder / REPORT, render_report(digest))
    write_if_changed(folder / CHART, render_chart(digest))
    remove_other_sources(digest.rows, folder)
    remove_partial_files(folder)
