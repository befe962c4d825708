"""The Key sheet: how to read the chart, and how far to trust it."""

from collections.abc import Iterator

from veridict.analysis.provisions import provisions
from veridict.reports import columns, sent, wording
from veridict.reports.chart.looks import Look
from veridict.reports.chart.sheet import MAX_LINKS, Column, Entry, Sheet
from veridict.reports.digest import Digest
from veridict.reports.outcomes import STRUCTURES
from veridict.results.review import Review

_MARKS = (
    (
        Entry("An answer or “a quote”", Look.FOUND),
        "Found and settled. The Source cell beside it gives the section and page: point at it to "
        "see the quote, or click it to reach the Evidence sheet and from there the document.",
    ),
    (
        Entry("Not found", Look.QUIET),
        "Not found in the text, and settled. This is not a statement that the parties excluded it.",
    ),
    (
        Entry("? Unsettled", Look.UNSETTLED),
        "Not sure enough either way, so the cell is in the review queue. Where nothing was found, "
        "it gives the chance that the provision is there, and “cf.” points to the nearest passage. "
        "A question mark before a date or a figure marks the same doubt.",
    ),
    (
        Entry("[Open: days]", Look.OPEN),
        "The provision is there, but the terms named could not be read with confidence, conflict "
        "or are redacted. The cell is in the review queue.",
    ),
    (
        Entry("[As replaced by Amendment No. 1]"),
        "A later document touched the provision. The History sheet quotes each version.",
    ),
    (
        Entry("[Confirmed by …]"),
        "A lawyer's decision, which the cell follows. It turns stale when its source changes: the "
        "cell then has the machine's answer again, and is back in the queue.",
    ),
    (
        Entry("†"),
        "Error not measured: the accepted error does not cover this cell. The last columns of the "
        "chart say why.",
    ),
)
_SCOPE = (
    "The Chart has a row for each agreement with its amendments and orders, and shows the terms "
    "in force. By document shows each file on its own. Files lists what was not read."
)
_QUEUE = (
    "The Review queue has what could change the advice, the weightiest first. Other open points "
    "has the rest."
)
_DECIDING = (
    "To record a decision: veridict decide WORKSPACE confirm DOCUMENT ABOUT --by NAME, where "
    "ABOUT is in the column “Decide as”."
)
_DECIDING_IF_SERVED = "Record each answer as a decision on the matter."
_LINKS = (
    "Keep this file beside the sources and contracts folders. Excel may open a source at its "
    "top: the page is given beside each link, and report.html always opens at the place. Filter "
    "the Evidence sheet but do not sort it, as the chart links to its rows."
)


def write_key(sheet: Sheet, digest: Digest, links_dropped: int) -> None:
    sheet.start((Column("Reading the chart", 34), Column("Meaning", 110)))
    for mark, meaning in _MARKS:
        sheet.add((mark, Entry(meaning)))
    for subject, note in _notes(digest, links_dropped):
        sheet.add((Entry(subject, Look.STRONG), Entry(note)))
    sheet.add((Entry("Provision", Look.HEADING), Entry("Question asked", Look.HEADING)))
    for provision in provisions().values():
        name = provision.name + (" (moves deals)" if provision.critical else "")
        sheet.add((Entry(name), Entry(provision.question)))
    for column in digest.review.columns:
        said = f"{columns.asked(column)} {columns.tally(column)} {columns.UNMEASURED}"
        sheet.add((Entry(f"{column.name} (own column)"), Entry(said)))


def _notes(digest: Digest, links_dropped: int) -> Iterator[tuple[str, str]]:
    review = digest.review
    costs = "".join(
        f" At {wording.percent(choice.max_error)}: {choice.cells_to_review:,}."
        for choice in review.error_choices
        if choice.max_error != review.max_error
    )
    yield (
        "Accepted error",
        f"Cells are settled so that about {wording.percent(review.max_error)} of them at most are "
        f"expected to be wrong. {wording.MEASURED_ON} {wording.ERROR_COVERS} At this level "
        f"{digest.unsettled:,} of {digest.cells:,} cells are unsettled.{costs}",
    )
    if review.certificate:
        yield "Error in this room", " ".join(review.certificate.in_words())
    yield "Scope", f"{wording.checked(review)} {_SCOPE}"
    yield from _deal(review, digest.served)
    yield from (("Not used", notice) for notice in review.notices)
    yield "What was sent", sent.in_brief(review)
    yield "Risk", wording.RISK_SCORES
    yield "Queue", f"{_QUEUE} {_DECIDING_IF_SERVED if digest.served else _DECIDING}"
    yield "Links", _LINKS
    if links_dropped:
        yield (
            "Links left out",
            f"Excel holds at most {MAX_LINKS:,} links on a sheet, so the last "
            f"{wording.counted(links_dropped, 'cell')} that would link are plain text. "
            "report.html has every link.",
        )


def _deal(review: Review, served: bool) -> Iterator[tuple[str, str]]:
    if review.as_of:
        yield "As of", wording.day(review.as_of)
    if (deal := review.deal) is None:
        advice = "Give the matter a deal profile." if served else "See veridict init."
        yield "Deal", f"None was given, so there are no results or flags. {advice}"
        return
    target = "; ".join(deal.profile.target)
    yield "Deal", f"{STRUCTURES[deal.profile.structure]}. Target: {target}"
    yield "Playbook", deal.playbook
    if revenue := deal.revenue:
        yield "Annual value", " ".join((f"{revenue.source}, “{revenue.column}”.", *revenue.notes))
