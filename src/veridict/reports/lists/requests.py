"""The supplemental request list, as the seller gets it and as we keep it."""

from collections.abc import Sequence

from veridict.reports.chart.book import Book
from veridict.reports.chart.looks import Look
from veridict.reports.chart.sheet import Column, Entry, Sheet
from veridict.results.lists import IndexCheck, Request

_ASKED = (
    Column("No.", 6),
    Column("Round", 8),
    Column("Date", 13),
    Column("Area", 12),
    Column("Priority", 10),
    Column("Data room reference", 36),
    Column("Request", 56),
)
_ANSWERED = (Column("Response", 30), Column("Document received", 20), Column("Status", 9))
_REASON = Column("Why we ask (privileged)", 50)


def for_the_seller(requests: Sequence[Request]) -> bytes:
    with Book("Supplemental requests") as book:
        sheet = _started(book.sheet("Requests"), (*_ASKED, *_ANSWERED))
        for request in requests:
            sheet.add((*_asked(request), Entry(""), Entry(""), Entry("Open")))
        sheet.add_filters()
    return book.data


def for_ourselves(requests: Sequence[Request], index: IndexCheck | None) -> bytes:
    with Book("Supplemental requests: internal copy") as book:
        sheet = _started(book.sheet("Requests (internal)"), (*_ASKED, _REASON))
        sheet.set_footer("Privileged and confidential")
        for request in requests:
            sheet.add((*_asked(request), Entry(request.reason)))
        sheet.add_filters()
        if index:
            _write_index(book.sheet("Index"), index)
    return book.data


def _started(sheet: Sheet, columns: Sequence[Column]) -> Sheet:
    sheet.start(columns)
    sheet.print_one_page_wide()
    return sheet


def _asked(request: Request) -> tuple[Entry, ...]:
    return (
        Entry(request.number),
        Entry(request.round),
        Entry(request.raised, number_format="d mmm yyyy"),
        Entry(request.area),
        Entry("High" if request.urgent else "Normal"),
        Entry(request.reference) if request.reference else Entry("None", Look.QUIET),
        Entry(request.text),
    )


def _write_index(sheet: Sheet, index: IndexCheck) -> None:
    _started(sheet, (Column("Against the index", 34), Column("Entry or file", 90)))
    sheet.add((Entry(f"Index, with {index.listed:,} entries"), Entry(index.path)))
    for entry in index.absent:
        sheet.add((Entry("Listed, but not in the room", Look.ALERT), Entry(entry)))
    for path in index.unlisted:
        sheet.add((Entry("In the room, but not listed", Look.OPEN), Entry(path)))
