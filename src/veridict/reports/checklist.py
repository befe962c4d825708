"""The workbook in which a lawyer gives verdicts on an audit's sample."""

from collections.abc import Sequence

from veridict.analysis.findings import State
from veridict.analysis.provisions import provisions
from veridict.deal.audit import sample
from veridict.deal.audit.verdicts import CHECK, RIGHT, VERDICT, WRONG
from veridict.reports.chart.book import Book
from veridict.reports.chart.evidence import source_entry
from veridict.reports.chart.looks import Look
from veridict.reports.chart.sheet import Column, Entry
from veridict.reports.digest import Digest, Row
from veridict.results.review import Review

_COLUMNS = (
    Column("Contract", 34),
    Column("Question", 40),
    Column("Veridict's answer", 12),
    Column("Quote", 70),
    Column("Source", 14),
    Column(VERDICT, 11),
    Column(CHECK, 16),
)
_VERDICT_COLUMN = 5


def render_checklist(review: Review, entries: Sequence[sample.Entry]) -> bytes:
    """By contract, so that each is opened once. Its links hold in the workspace's own folder."""
    rows = {row.path: row for row in Digest(review).rows}
    with Book("Audit sample") as book:
        sheet = book.sheet("Sample")
        sheet.start(_COLUMNS)
        for entry in sorted(entries, key=lambda e: (rows[e.file.path].number, e.provision)):
            sheet.add(_cells(entry, rows[entry.file.path]))
        choice = {"validate": "list", "source": [RIGHT, WRONG]}
        sheet.worksheet.data_validation(1, _VERDICT_COLUMN, len(entries), _VERDICT_COLUMN, choice)
        sheet.add_filters()
        sheet.print_one_page_wide()
    return book.data


def _cells(entry: sample.Entry, row: Row) -> tuple[Entry, ...]:
    provision = provisions()[entry.provision]
    quotes = row.answers[entry.provision].quotes
    if entry.cell.state is State.FOUND and quotes:
        answer = Entry("Found"), Entry(quotes[0].text), source_entry(row, quotes[0])
    else:
        link = Entry("Open contract", Look.LINK, f"external:{row.copy or row.text_view}")
        answer = Entry("Not found"), Entry("Read the whole contract.", Look.QUIET), link
    question = Entry(f"{provision.name}. {provision.question}")
    return Entry(row.name), question, *answer, Entry(""), Entry(entry.check, Look.QUIET)
