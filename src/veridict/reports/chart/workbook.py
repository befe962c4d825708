"""Puts the sheets of chart.xlsx together."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from veridict.reports.chart import evidence
from veridict.reports.chart.book import Book
from veridict.reports.chart.contracts import add_contract, start_documents
from veridict.reports.chart.families import FamilyChart
from veridict.reports.chart.flags import write_flags
from veridict.reports.chart.history import write_changes, write_history, write_log
from veridict.reports.chart.key import write_key
from veridict.reports.chart.lists import write_files, write_queue
from veridict.reports.chart.overviews import write_departures, write_risks, write_sent
from veridict.reports.chart.sheet import Sheet
from veridict.reports.digest import Digest
from veridict.reports.families import FamilyRow, family_rows
from veridict.reports.forms import form_groups
from veridict.reports.queue import PRESSING, REST, open_points

_List = tuple[str, Callable[[Sheet], None]]


def render_chart(digest: Digest) -> bytes:
    families = family_rows(digest)
    with Book("Contract chart") as book:
        chart, documents = map(book.sheet, ("Chart", "By document"))
        lists = [_listed(book, *each) for each in _work(digest, families)]
        lists.append(quotes := book.sheet("Evidence"))
        start_documents(documents, digest)
        quotes.start(evidence.COLUMNS)
        links = {row.number: evidence.add_evidence(quotes, row) for row in digest.rows}
        for row, file in digest.contracts():
            add_contract(documents, row, file, links[row.number])
        FamilyChart(digest, families).write(chart, quotes, links)
        lists += (_listed(book, *each) for each in _records(digest))
        if digest.review.sent:
            write_sent(book.sheet("Sent"), digest.review)
        key = book.sheet("Key")
        write_key(key, digest, sum(sheet.links_dropped for sheet in (chart, documents, *lists)))
        for sheet in (chart, documents, *lists):
            sheet.add_filters()
        for sheet in (*lists, key):
            sheet.print_one_page_wide()
    return book.data


def _listed(book: Book, name: str, write: Callable[[Sheet], None]) -> Sheet:
    write(sheet := book.sheet(name))
    return sheet


def _work(digest: Digest, families: Sequence[FamilyRow]) -> Iterator[_List]:
    points = open_points(digest, families)
    if digest.review.deal:
        yield "Flags", partial(write_flags, digest=digest, rows=families)
    if any(row.family.history for row in families):
        yield "History", partial(write_history, digest=digest, rows=families)
    yield "Review queue", partial(write_queue, digest=digest, points=points[PRESSING])
    yield REST, partial(write_queue, digest=digest, points=points[REST])


def _records(digest: Digest) -> Iterator[_List]:
    review = digest.review
    yield "Risk", partial(write_risks, digest=digest)
    if forms := form_groups(digest):
        yield "Departures", partial(write_departures, forms=forms)
    yield "Files", partial(write_files, digest=digest)
    yield "Review log", partial(write_log, log=review.log)
    if review.changes:
        yield "Changes", partial(write_changes, changes=review.changes)
