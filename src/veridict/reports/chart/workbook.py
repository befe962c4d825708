"""Puts the sheets of chart.xlsx together."""

from veridict.reports.chart import evidence
from veridict.reports.chart.book import Book
from veridict.reports.chart.contracts import add_contract, start_chart
from veridict.reports.chart.key import write_key
from veridict.reports.chart.lists import write_files, write_queue
from veridict.reports.chart.overviews import write_departures, write_risks, write_sent
from veridict.reports.digest import Digest
from veridict.reports.forms import form_groups


def render_chart(digest: Digest) -> bytes:
    with Book("Contract chart") as book:
        chart, queue, quotes = map(book.sheet, ("Chart", "Review queue", "Evidence"))
        start_chart(chart, digest)
        quotes.start(evidence.COLUMNS)
        for row, file in digest.contracts():
            add_contract(chart, row, file, evidence.add_evidence(quotes, row))
        write_queue(queue, digest)
        write_risks(risks := book.sheet("Risk"), digest)
        lists = [queue, quotes, risks]
        if forms := form_groups(digest):
            lists.append(book.sheet("Departures"))
            write_departures(lists[-1], forms)
        write_files(files := book.sheet("Files"), digest)
        if digest.review.sent:
            write_sent(book.sheet("Sent"), digest.review)
        key = book.sheet("Key")
        write_key(key, digest, sum(sheet.links_dropped for sheet in (chart, *lists)))
        for sheet in (chart, *lists, files):
            sheet.add_filters()
        for sheet in (*lists, files, key):
            sheet.print_one_page_wide()
    return book.data
