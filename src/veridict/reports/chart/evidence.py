"""The Evidence sheet: a row for each quote behind the chart."""

from collections.abc import Iterator

from veridict.analysis.provisions import provisions
from veridict.reports.answers import STANDINGS, Quote
from veridict.reports.chart.looks import LOOKS, Look
from veridict.reports.chart.sheet import Column, Entry, Sheet
from veridict.reports.digest import Row

COLUMNS = (
    Column("No.", 6),
    Column("Contract", 32),
    Column("Provision", 22),
    Column("Standing", 20),
    Column("Quote", 100),
    Column("Section", 11),
    Column("Page", 8),
    Column("Source", 13),
)


def add_evidence(sheet: Sheet, row: Row) -> dict[str, str]:
    """Writes a contract's quotes. Returns a link to the first one of each provision and fact."""
    links: dict[str, str] = {}
    for key, subject, standing, quote in _quotes(row):
        links.setdefault(key, sheet.next_row_link())
        sheet.add(
            (
                Entry(row.number),
                Entry(row.name),
                Entry(subject),
                standing,
                Entry(quote.text),
                Entry(quote.section) if quote.section else Entry("None", Look.QUIET),
                Entry(quote.page) if quote.page else Entry("No pages", Look.QUIET),
                source_entry(row, quote),
            )
        )
    return links


def source_entry(row: Row, quote: Quote) -> Entry:
    label = f"Open page {quote.page}" if quote.page else "Open text"
    return Entry(label, Look.LINK, f"external:{row.link(quote)}")


def _quotes(row: Row) -> Iterator[tuple[str, str, Entry, Quote]]:
    for key, fact in row.facts.items():
        standing = Entry("Ambiguous", Look.UNSETTLED) if fact.queued_because else Entry("Stated")
        for quote in fact.quotes:
            yield key, fact.name, standing, quote
    for key, provision in provisions().items():
        answer = row.answers[key]
        standing = Entry(STANDINGS[answer.standing], LOOKS[answer.standing])
        for quote in answer.quotes:
            yield key, provision.name, standing, quote
        for quote in answer.term_quotes:
            yield key, provision.name, Entry("Bears on the terms"), quote
