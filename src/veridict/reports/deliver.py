"""Writes what a lawyer opens: the reports, the schedules and the sources that they link to."""

from collections.abc import Iterator
from pathlib import Path

from veridict.deal.engagement import Engagement
from veridict.reports.calendar.ics import render_calendar
from veridict.reports.calendar.workbook import render_key_dates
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

    Sources are added first and removed last, so no link is dead if the run stops half way.
    """
    digest = Digest(review)
    write_sources(digest.rows, sources, folder)
    for name, data in _files(digest, engagement):
        write_if_changed(folder / name, data)
    remove_other_sources(digest.rows, folder)
    remove_partial_files(folder)


def _files(digest: Digest, engagement: Engagement | None) -> Iterator[tuple[str, bytes]]:
    review = digest.review
    yield REPORT, render_report(digest)
    yield CHART, render_chart(digest)
    yield "key-dates.xlsx", render_key_dates(review)
    yield "key-dates.ics", render_calendar(review)
    if engagement:
        from veridict.reports.consents import consents_files
        from veridict.reports.lists import list_files
        from veridict.reports.redflag import red_flag_files

        yield from red_flag_files(digest, engagement.template).items()
        yield from consents_files(digest, engagement.template).items()
        yield from list_files(review, engagement.template)
