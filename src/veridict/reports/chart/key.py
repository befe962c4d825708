"""The Key sheet: how to read the chart, and how far to trust it."""

from collections.abc import Iterator

from veridict.analysis.provisions import provisions
from veridict.reports import sent, wording
from veridict.reports.chart.looks import Look
from veridict.reports.chart.sheet import MAX_LINKS, Column, Entry, Sheet
from veridict.reports.digest import Digest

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
        Entry("†"),
        "Error not measured: the accepted error does not cover this cell. The last columns of the "
        "chart say why.",
    ),
)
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
    yield (
        "Scope",
        "A machine's first pass, which no lawyer has checked. Each document is read on its own: "
        "an amendment is not applied to its agreement. The Files sheet lists what was not read.",
    )
    yield "What was sent", sent.in_brief(review)
    yield "Risk", wording.RISK_SCORES
    yield "Links", _LINKS
    if links_dropped:
        yield (
            "Links left out",
            f"Excel holds at most {MAX_LINKS:,} links on a sheet, so the last "
            f"{wording.counted(links_dropped, 'cell')} that would link are plain text. "
            "report.html has every link.",
        )
