"""Cells that several sheets write alike."""

from collections.abc import Sequence
from datetime import date

from veridict.reports import wording
from veridict.reports.answers import Quote, quotes_of
from veridict.reports.chart.looks import Look
from veridict.reports.chart.sheet import Entry
from veridict.reports.digest import Digest
from veridict.reports.families import FamilyRow
from veridict.reports.outcomes import result_in_words, result_of
from veridict.results.cells import Evidence
from veridict.results.positions import Action, Outcome

DATE_FORMAT = "d mmm yyyy"
# A doubtful figure stays a number that sorts and adds up, and shows its doubt through its format.
DOUBT_FORMAT = '"? "'
NOTHING = Entry("–", Look.QUIET)
NOT_APPLICABLE = Entry("n/a", Look.QUIET)
NONE_FOUND = Entry("None found", Look.QUIET)
NOT_KNOWN = Entry("Not known", Look.QUIET)
NOT_STATED = Entry(wording.NOT_STATED, Look.QUIET)

_RESULTS = {
    Action.CONSENT: Look.ALERT,
    Action.TERMINATION_RIGHT: Look.ALERT,
    Action.PAYMENT: Look.FOUND,
    Action.NOTICE: Look.FOUND,
    Action.NONE: Look.QUIET,
}


def text(words: str | None, otherwise: Entry = NOTHING, look: Look = Look.PLAIN) -> Entry:
    return Entry(words, look) if words else otherwise


def day(when: date | None, otherwise: Entry = NOT_STATED, settled: bool = True) -> Entry:
    if when is None:
        return otherwise
    if settled:
        return Entry(when, number_format=DATE_FORMAT)
    return Entry(when, Look.UNSETTLED, number_format=DOUBT_FORMAT + DATE_FORMAT)


def result(outcome: Outcome | None) -> Entry:
    look = _RESULTS.get(result_of(outcome)) if outcome and outcome.settled else None
    return Entry(result_in_words(outcome), look or Look.UNSETTLED)


def identity(row: FamilyRow) -> tuple[Entry, Entry]:
    return text(row.counterparty, NOT_KNOWN, Look.STRONG), Entry(row.title)


def value(row: FamilyRow) -> tuple[Entry, Entry]:
    """The yearly amount and its currency."""
    if row.value is None:
        return NOT_KNOWN, NOT_APPLICABLE
    return Entry(row.value.amount, number_format="#,##0"), text(row.value.currency, NOT_STATED)


def quoted(digest: Digest, row: FamilyRow, quotes: Sequence[Quote]) -> tuple[Entry, Entry, Entry]:
    """The words, where they stand, and a link. With no words, the family's first document."""
    if not quotes:
        whole = Entry("Open text", Look.LINK, f"external:{row.first.text_view}")
        return Entry("No clause to quote", Look.QUIET), Entry(row.first.name), whole
    document = digest.row_at[quotes[0].path]
    where = "\n".join(filter(None, (row.cite(quotes[0]), document.name)))
    return Entry(quotes[0].text), Entry(where), opener(digest, quotes[0])


def cited(digest: Digest, row: FamilyRow, evidence: Sequence[Evidence]) -> Entry:
    """Section and page, with the words as a tip and a link to their place."""
    if not evidence:
        return NOTHING
    (quote,) = quotes_of(evidence[:1])
    return Entry(
        short_cite(row, quote) or "Quote", Look.LINK, opener(digest, quote).link, quote.text
    )


def short_cite(row: FamilyRow, quote: Quote) -> str:
    """LibreOffice does not wrap a link."""
    return row.cite(quote).replace("Amendment No.", "Amdt").replace("Amendment", "Amdt")


def opener(digest: Digest, quote: Quote) -> Entry:
    label = f"Open page {quote.page}" if quote.page else "Open text"
    return Entry(label, Look.LINK, f"external:{digest.row_at[quote.path].link(quote)}", quote.text)
