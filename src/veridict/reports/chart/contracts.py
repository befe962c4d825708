"""The Chart sheet: a row a contract, a column a provision."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date

from veridict.analysis.findings import State
from veridict.analysis.provisions import provisions
from veridict.reports import wording
from veridict.reports.answers import Answer, Standing, open_terms
from veridict.reports.chart.evidence import LOOKS
from veridict.reports.chart.looks import Look
from veridict.reports.chart.sheet import Column, Entry, Sheet
from veridict.reports.digest import Digest, Fact, Row
from veridict.reports.review import Cell, ReviewedFile

PRINT_SCALE = 62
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
    ("Title", 26),
    ("Type", 13),
    ("Parties", 36),
    ("Agreement date", 13),
    ("Effective date", 13),
    ("Pages", 9),
    ("To review", 9),
    ("Warnings", 30),
)


def start_chart(sheet: Sheet, digest: Digest) -> None:
    sheet.start(list(_columns(digest)), frozen_columns=2)
    sheet.worksheet.repeat_columns(0, 1)
    sheet.worksheet.set_print_scale(PRINT_SCALE)
    sheet.worksheet.print_across()


def add_contract(sheet: Sheet, row: Row, file: ReviewedFile, links: Mapping[str, str]) -> None:
    entries = list(_identity(row, file, links))
    for key, answer in row.answers.items():
        entries.append(_answer(answer, links.get(key)))
        entries.extend(_figure(file.provisions[key], f.term) for f in FIGURES.get(key, ()))
    entries.append(_unmeasured(row))
    entries.append(Entry(row.path))
    sheet.add(entries)


def _columns(digest: Digest) -> Iterator[Column]:
    # This corner is always in view, so it is where the chart owns up to what it lacks.
    corner = f"{len(digest.rows):,} reviewed"
    if digest.unread:
        corner += f"; {len(digest.unread):,} NOT READ (see Files)"
    yield Column("No.", 6, corner)
    yield Column("Contract", 32, corner)
    yield from (Column(heading, width, "Identity") for heading, width in _IDENTITY)
    for key, provision in provisions().items():
        yield Column(provision.name, 38, provision.group)
        yield from (Column(f.heading, 14, provision.group) for f in FIGURES.get(key, ()))
    yield Column("Why error is not measured (†)", 38, "Record")
    yield Column("Path in the room", 44, "Record")


def _identity(row: Row, file: ReviewedFile, links: Mapping[str, str]) -> Iterator[Entry]:
    yield Entry(row.number)
    yield Entry(row.name, Look.STRONG, f"external:{row.copy or row.text_view}", row.path)
    yield Entry(row.title) if row.title else Entry("No title found", Look.QUIET)
    yield Entry(row.contract_type)
    yield _fact(row.facts["parties"], None, links.get("parties"))
    yield _fact(row.facts["agreement_date"], file.agreement_date, links.get("agreement_date"))
    yield _fact(row.facts["effective_date"], file.effective_date, links.get("effective_date"))
    yield Entry(file.page_count) if file.page_count else Entry("No pages", Look.QUIET)
    items: tuple[Answer | Fact, ...] = (*row.facts.values(), *row.answers.values())
    yield Entry(sum(bool(item.queued_because) for item in items))
    names = "\n".join(dict.fromkeys(map(wording.flag_name, file.flags)))
    yield Entry(names, Look.ALERT) if names else Entry("None raised", Look.QUIET)


def _fact(fact: Fact, day: date | None, link: str | None) -> Entry:
    tip = fact.quotes[0].text if fact.quotes else None
    if not fact.queued_because:
        return Entry(day or fact.text, Look.PLAIN if tip else Look.QUIET, link, tip, DATE_FORMAT)
    return Entry(day or f"? {fact.text}", Look.UNSETTLED, link, tip, DOUBT_FORMAT + DATE_FORMAT)


def _answer(answer: Answer, link: str | None) -> Entry:
    lines = [_headline(answer) + (" †" if answer.unmeasured else "")]
    if names := open_terms(answer.terms):
        lines.append(f"[Open: {names}]")
    if answer.quotes and (citation := answer.quotes[0].citation):
        nearest = answer.standing is Standing.PERHAPS_ABSENT
        lines.append(f"(nearest: {citation})" if nearest else f"({citation})")
    tip = answer.quotes[0].text if answer.quotes else None
    return Entry("\n".join(lines), LOOKS[answer.standing], link, tip)


def _headline(answer: Answer) -> str:
    if answer.standing is Standing.PERHAPS_FOUND:
        return f"? Unsettled: {answer.text}"
    if answer.standing is Standing.PERHAPS_ABSENT:
        return "? Unsettled: not found, not ruled out"
    return answer.text


def _figure(cell: Cell, term: str) -> Entry:
    if cell.state is State.NOT_FOUND:
        return Entry("Not found", Look.QUIET) if cell.settled else Entry("?", Look.UNSETTLED)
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
