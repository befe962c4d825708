"""The sheets on risk, on departures from the room's forms, and on what was sent to whom."""

from collections.abc import Iterator, Sequence

from veridict.reports import sent, wording
from veridict.reports.chart.entries import NOTHING
from veridict.reports.chart.evidence import source_entry
from veridict.reports.chart.looks import Look
from veridict.reports.chart.sheet import Column, Entry, Sheet
from veridict.reports.digest import Digest
from veridict.reports.forms import FormGroup, Marked, plain
from veridict.reports.ranking import by_risk
from veridict.results.review import Recipient, Review
from veridict.results.risk import RATINGS, Rating, RiskSummary

_RISK_COLUMNS = (
    Column("Doc.", 6),
    Column("Contract", 40),
    Column("Rating", 15),
    *(Column(name, 10) for name in ("Score", "Critical", "High", "Medium", "Low")),
    Column("Open questions", 12),
    Column("Gravest issue", 70),
    Column("Report", 13),
)
_DEPARTURE_COLUMNS = (
    Column("Form", 8),
    Column("Doc.", 6),
    Column("Contract", 28),
    Column("Difference", 12),
    Column("Words that differ", 26),
    Column("It says", 56),
    Column("The other says", 56),
    Column("Compared with", 28),
    Column("Where", 12),
    Column("Source", 13),
)
_RATING_LOOKS = {
    Rating.CRITICAL: Look.ALERT,
    Rating.HIGH: Look.ALERT,
    Rating.UNDETERMINED: Look.UNSETTLED,
}
_NOT_RATED = (Entry("Not rated", Look.ALERT), *[NOTHING] * 6, Entry(wording.NOT_RATED), NOTHING)


def write_risks(sheet: Sheet, digest: Digest) -> None:
    sheet.start(_RISK_COLUMNS)
    for row in by_risk(digest.rows):
        rated = _risk(row.risk) if row.risk else _NOT_RATED
        sheet.add((Entry(row.number), Entry(row.name, Look.STRONG), *rated))


def write_departures(sheet: Sheet, forms: Sequence[FormGroup]) -> None:
    sheet.start(_DEPARTURE_COLUMNS)
    for form in forms:
        for found in form.differences:
            words = " … ".join(piece for piece, differs in found.here if differs)
            sheet.add(
                (
                    Entry(form.number),
                    Entry(found.row.number),
                    Entry(found.row.name, Look.STRONG),
                    Entry(found.kind),
                    Entry(words) if words else NOTHING,
                    _wording(found.here),
                    _wording(found.there),
                    Entry(f"The form, as in {found.other}" if found.from_form else found.other),
                    Entry(found.quote.citation) if found.quote.citation else NOTHING,
                    source_entry(found.row, found.quote),
                )
            )
        for row in form.conforming:
            none = Entry("None found", Look.QUIET)
            sheet.add((Entry(form.number), Entry(row.number), Entry(row.name), none))


def write_sent(sheet: Sheet, review: Review) -> None:
    sheet.start((Column("What was sent to whom", 46), Column("Over every run", 90)))
    sheet.add(
        (Entry("In brief", Look.STRONG), Entry(f"{sent.in_brief(review)} {sent.in_use(review)}"))
    )
    sheet.add((Entry("Calls and votes", Look.HEADING), Entry("Measured here", Look.HEADING)))
    for metric in review.metrics:
        value, target = (sent.figure(metric, figure) for figure in (metric.value, metric.target))
        text = f"{value} (target {target}; sample of {metric.sample:,})"
        shown = Entry(f"Alert: {text}", Look.ALERT) if metric.alert else Entry(text)
        sheet.add((Entry(metric.label), shown))
    for recipient in review.sent:
        sheet.add((Entry(recipient.model, Look.HEADING), Entry(recipient.host, Look.HEADING)))
        for subject, text in _sent_to(recipient):
            sheet.add((Entry(subject), Entry(text)))
    sheet.print_one_page_wide()


def _risk(risk: RiskSummary) -> Iterator[Entry]:
    yield Entry(RATINGS[risk.rating], _RATING_LOOKS.get(risk.rating, Look.PLAIN))
    yield NOTHING if risk.score is None else Entry(risk.score, number_format="0.0")
    yield from map(Entry, (risk.critical, risk.high, risk.medium, risk.low, risk.open_questions))
    yield Entry(risk.headline) if risk.headline else NOTHING
    yield Entry("Open report", Look.LINK, f"external:{risk.report}")


def _wording(text: Marked) -> Entry:
    return Entry(plain(text)) if text else Entry("No such wording", Look.QUIET)


def _sent_to(recipient: Recipient) -> Iterator[tuple[str, str]]:
    yield "When", sent.period(recipient)
    yield "Requests", f"{recipient.requests:,}, of {recipient.characters:,} characters in all"
    yield "Accepted replies", f"{recipient.accepted:,}"
    yield "Rejected replies", sent.causes(recipient.rejected) or "None"
    yield "No reply", sent.causes(recipient.failed) or "None"
    yield "Tokens", f"{recipient.input_tokens:,} in, {recipient.output_tokens:,} out"
    yield "Cost", wording.dollars(recipient.cost_usd).capitalize()
    yield from (("Contract sent", path) for path in recipient.paths)
    if recipient.removed_documents:
        yield "Also sent", f"{wording.counted(recipient.removed_documents, 'file')} since removed"
