"""The Chart sheet: a row a contract, a column a provision.

The link to an answer's quote has a cell of its own beside the answer. LibreOffice does not wrap
linked text, and in Excel a linked cell cannot be clicked without leaving the sheet.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date

from veridict.analysis.findings import State
from veridict.analysis.provisions import provisions
from veridict.reports import wording
from veridict.reports.answers import Answer, Standing, open_terms
from veridict.reports.chart.looks import LOOKS, Look
from veridict.reports.chart.sheet import Column, Entry, Sheet
from veridict.reports.digest import Digest, Fact, Row
from veridict.results.cells import Cell
from veridict.results.documents import ReviewedFile

FROZEN_COLUMNS = 2
DATE_FORMAT = "d mmm yyyy"
# A doubtful figure stays a number that sorts and adds up, and shows its doubt through its format.
DOUBT_FORMAT = '"? "'


@dataclass(frozen=True, slots=True)
class Figure:
    """A typed term with a column of its own, so that contracts can be sorted by it."""

    term: str
    heading: str


FIGURES = {
    "renewal_term": (
        Figure("renewal_months", "Renewal (months)"),
        Figure("notice_days", "Renewal notice (days)"),
    ),
    "termination_for_convenience": (
        Figure("notice", "Termination notice"),
        Figure("notice_unit", "Notice unit"),
    ),
    "cap_on_liability": (
        Figure("amount", "Cap amount"),
        Figure("currency", "Cap currency"),
        Figure("fee_months", "Cap (months of fees)"),
    ),
}

_IDENTITY = (
    Column("Title", 21, "Identity"),
    Column("Type", 12, "Identity", companion=True),
    Column("Parties", 31, "Identity", companion=True),
    Column("Source", 10, "Identity", companion=True),
    Column("Agreement date", 11.5, "Identity", companion=True),
    Column("Effective date", 11.5, "Identity", companion=True),
    Column("Document", 10, "Identity", companion=True),
    Column("To review", 8, "Identity", companion=True),
    Column("Warnings", 19, "Identity", companion=True),
)
_WORDS = {
    Standing.PERHAPS_FOUND: "? Unsettled: {0.text}",
    Standing.PERHAPS_ABSENT: "? Unsettled: not found, but not ruled out (chance {0.chance})",
}
_NOTHING = Entry("–", Look.QUIET)


def start_chart(sheet: Sheet, digest: Digest) -> None:
    columns = list(_columns(digest))
    sheet.start(columns, FROZEN_COLUMNS)
    sheet.set_footer("? unsettled     † error not measured     cf. the nearest passage")
    sheet.print_across_pages(columns, FROZEN_COLUMNS)


def add_contract(sheet: Sheet, row: Row, file: ReviewedFile, links: Mapping[str, str]) -> None:
    entries = list(_identity(row, file, links))
    for key, answer in row.answers.items():
        entries += _answer(answer), _source(answer, links.get(key))
        entries.extend(_figure(file.provisions[key], f.term) for f in FIGURES.get(key, ()))
    sheet.add((*entries, _unmeasured(row), Entry(row.path)))


def _columns(digest: Digest) -> Iterator[Column]:
    # This corner is always in view, so it is where the chart owns up to what it lacks.
    corner = f"{len(digest.rows):,} reviewed"
    if digest.unread:
        corner += f"; {len(digest.unread):,} NOT READ (see Files)"
    yield Column("No.", 6, corner)
    yield Column("Contract", 29, corner, companion=True)
    yield from _IDENTITY
    for key, provision in provisions().items():
        yield Column(provision.name, 31, provision.group)
        yield Column("Source", 14, provision.group, companion=True)
        for figure in FIGURES.get(key, ()):
            yield Column(figure.heading, 14, provision.group, companion=True)
    yield Column("Why error is not measured (†)", 40, "Record")
    yield Column("Path in the room", 44, "Record", companion=True)


def _identity(row: Row, file: ReviewedFile, links: Mapping[str, str]) -> Iterator[Entry]:
    parties = row.facts["parties"]
    yield Entry(row.number)
    yield Entry(row.name, Look.STRONG)
    yield Entry(row.title) if row.title else Entry("No title found", Look.QUIET)
    yield Entry(row.contract_type)
    yield _fact(parties, None, None)
    yield _source(parties, links.get("parties"))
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


def _answer(answer: Answer) -> Entry:
    text = _WORDS.get(answer.standing, "{0.text}").format(answer)
    if answer.unmeasured:
        text += "\xa0†"
    if names := open_terms(answer.terms):
        text += f"\n[Open: {names}]"
    if agreed := [term.name.lower() for term in answer.terms if term.agreed]:
        text += f"\n[{wording.AGREED.capitalize()}: {', '.join(agreed)}]"
    return Entry(text, LOOKS[answer.standing])


def _source(item: Answer | Fact, link: str | None) -> Entry:
    if not item.quotes:
        return _NOTHING
    quote = item.quotes[0]
    nearest = isinstance(item, Answer) and item.standing is Standing.PERHAPS_ABSENT
    label = f"cf. {quote.citation or 'quote'}" if nearest else quote.citation or "Quote"
    return Entry(label, Look.LINK, link, quote.text)


def _figure(cell: Cell, term: str) -> Entry:
    if cell.state is State.NOT_FOUND:
        return _NOTHING if cell.settled else Entry("?", Look.NOT_RULED_OUT)
    value = cell.terms.get(term)
    sure = cell.settled and term not in cell.open_terms
    look = Look.FOUND if sure else Look.OPEN if cell.settled else Look.UNSETTLED
    if isinstance(value, int | float):
        digits = "#,##0" if value == int(value) else "#,##0.0#####"
        return Entry(value, look, number_format=digits if sure else DOUBT_FORMAT + digits)
    if value is None:
        return Entry(wording.NOT_STATED, Look.QUIET) if sure else Entry("?", look)
    return Entry(("" if sure else "? ") + wording.term_value(value), look)


def _unmeasured(row: Row) -> Entry:
    doubts = dict.fromkeys(doubt for a in row.answers.values() for doubt in a.unmeasured)
    if not doubts:
        return Entry("No cell is marked", Look.QUIET)
    return Entry("Error not measured where " + ", or ".join(wording.DOUBTS[d] for d in doubts))
