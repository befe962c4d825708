"""Writes what a lawyer opens: the reports, the schedules and the sources that they link to."""

from collections.abc import Container, Iterator
from pathlib import Path

from veridict.deal.engagement import Engagement, GivenFile
from veridict.reports.calendar.ics import render_calendar
from veridict.reports.calendar.workbook import render_key_dates
from veridict.reports.catalogue import CATALOGUE, CHART, FOR_A_DEAL, REPORT
from veridict.reports.chart.workbook import render_chart
from veridict.reports.digest import Digest
from veridict.reports.html.report import render_report
from veridict.reports.sources import Sources, remove_other_sources, write_sources
from veridict.reports.writing import DeliveryError, remove_partial_files, write_if_changed
from veridict.results.review import Review

__all__ = ["CHART", "REPORT", "DeliveryError", "Sources", "render_files", "write_deliverables"]


def write_deliverables(
    review: Review, sources: Sources, folder: Path, engagement: Engagement | None = None
) -> None:
    """Raises `DeliveryError` if a file cannot be written.

    Sources are added first and removed last, so no link is dead if the run stops half way.
    """
    digest = Digest(review)
    write_sources(digest.rows, sources, folder)
    names = CATALOGUE.keys() if engagement else CATALOGUE.keys() - FOR_A_DEAL
    for name, data in render_files(digest, engagement.template if engagement else None, names):
        write_if_changed(folder / name, data)
    remove_other_sources(digest.rows, folder)
    remove_partial_files(folder)


def render_files(
    digest: Digest, template: GivenFile | None, names: Container[str]
) -> Iterator[tuple[str, bytes]]:
    """Those named, of the catalogue's. Each is rendered as it is reached."""
    review = digest.review
    if REPORT in names:
        yield REPORT, render_report(digest)
    if CHART in names:
        yield CHART, render_chart(digest)
    if "key-dates.xlsx" in names:
        yield "key-dates.xlsx", render_key_dates(review)
    if "key-dates.ics" in names:
        yield "key-dates.ics", render_calendar(review)
    if any(name in names for name in FOR_A_DEAL):
        from veridict.reports.consents import consents_files
        from veridict.reports.lists import list_files
        from veridict.reports.redflag import red_flag_files

        yield from red_flag_files(digest, template, names).items()
        yield from consents_files(digest, template, names).items()
        yield from list_files(review, template, names)
