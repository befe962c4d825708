"""The chart by document: a row a file, read on its own."""

from collections.abc import Iterator, Mapping
from datetime import date

from veridict.reports import wording
from veridict.reports.answers import Answer
from veridict.reports.chart.answers import (
    LEGEND,
    provision_columns,
    provision_entries,
    source,
    unmeasured,
)
from veridict.reports.chart.entries import DATE_FORMAT, DOUBT_FORMAT
from veridict.reports.chart.looks import Look
from veridict.reports.chart.sheet import Column, Entry, Sheet
from veridict.reports.digest import Digest, Fact, Row
from veridict.results.documents import ReviewedFile

FROZEN_COLUMNS = 2

_IDENTITY = (
    Column("Title", 21, "Identity"),
    Column("Type", 12, "Identity", companion=True),
    Column("Parties", 31, "Identity", companion=True),
    Column("Source", 10, "Identity", companion=True),
    Column("Agreement date", 11.5, "Identity", companion=True),
    Column("Effective date", 11.5, "Identity", companion=True),
    Column("Original", 10, "Identity", companion=True),
    Column("To review", 8, "Identity", companion=True),
    Column("Warnings", 19, "Identity", companion=True),
)


def start_documents(sheet: Sheet, digest: Digest) -> None:
    columns = list(_columns(digest))
    sheet.start(columns, FROZEN_COLUMNS)
    sheet.set_footer(LEGEND)
    sheet.print_across_pages(columns, FROZEN_COLUMNS)


def add_contract(sheet: Sheet, row: Row, file: ReviewedFile, links: Mapping[str, str]) -> None:
    answers = provision_entries(row.answers, file.provisions, links)
    sheet.add((*_identity(row, file, links), *answers, unmeasured(row.answers), Entry(row.path)))


def corner(digest: Digest) -> str:
    """A chart's corner is always in view, so it is where the chart owns up to what it lacks."""
    unread = f"; {len(digest.unread):,} NOT READ (see Files)" if digest.unread else ""
    return f"{len(digest.rows):,} reviewed{unread}"


def _columns(digest: Digest) -> Iterator[Column]:
    yield Column("Doc.", 6, corner(digest))
    yield Column("Document", 29, corner(digest), companion=True)
    yield from _IDENTITY
    yield from provision_columns()
    yield Column("Why error is not measured (†)", 40, "Record")
    yield Column("Path in the room", 44, "Record", companion=True)


def _identity(row: Row, file: ReviewedFile, links: Mapping[str, str]) -> Iterator[Entry]:
    parties = row.facts["parties"]
    yield Entry(row.number)
    yield Entry(row.name, Look.STRONG)
    yield Entry(row.title) if row.title else Entry("No title found", Look.QUIET)
    yield Entry(row.contract_type)
    yield _fact(parties, None, None)
    yield source(parties, links.get("parties"))
    yield _fact(row.facts["agreement_date"], file.agreement_date, links.get("agreement_date"))
    yield _fact(row.facts["effective_date"], file.effective_date, links.get("effective_date"))
    size = wording.counted(file.page_count, "page") if file.page_count else "Open"
    yield Entry(size, Look.LINK, f"external:{row.copy or row.text_view}", row.path)
    items: tuple[Answer | Fact, ...] = (*row.facts.values(), *row.answers.values())
    yield Entry(sum(bool(item.queued_because) for item in items))
    names = "\n".join(dict.fromkeys(map(wording.flag_name, file.flags)))
    yield Entry(names, Look.ALERT) if names else Entry("None raised", Look.QUIET)


def _fact(fact: Fact, day: date | None, link: str | None) -> Entry:
    tip = fact.quotes[0].text if fact.quotes else None
    if fact.queued_because:
        return Entry(day or f"? {fact.text}", Look.UNSETTLED, link, tip, DOUBT_FORMAT + DATE_FORMAT)
    if day:
        return Entry(day, Look.PLAIN, link, tip, DATE_FORMAT)
    return Entry(fact.text, Look.QUIET if fact.text == wording.NOT_FOUND else Look.PLAIN)
