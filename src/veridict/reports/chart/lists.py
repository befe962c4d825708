"""The sheets that list the review queue and the files."""

from collections.abc import Sequence

from veridict.reports import wording
from veridict.reports.answers import Answer, model_notes
from veridict.reports.chart.entries import NOT_APPLICABLE, opener, text
from veridict.reports.chart.flags import severity
from veridict.reports.chart.looks import Look
from veridict.reports.chart.sheet import Column, Entry, Sheet
from veridict.reports.digest import UNREAD, Digest, warning
from veridict.reports.queue import Point
from veridict.results.documents import ReviewedFile, Status

_QUEUE_COLUMNS = (
    Column("Order", 7),
    Column("Contract", 28),
    Column("Question", 20),
    Column("Flag at stake", 9),
    Column("Best reading", 32),
    Column("Why it is here", 44),
    Column("Best candidate", 62),
    Column("Where", 14),
    Column("Source", 12),
    Column("Document", 36),
    Column("Decide as", 22),
)
_FILE_COLUMNS = (
    Column("File", 64),
    Column("Status", 21),
    Column("Reason", 52),
    Column("Warnings", 52),
    Column("Format", 10),
    Column("Pages", 9),
    Column("Doc.", 10),
)
_FILE_ORDER = (
    *UNREAD,
    Status.NOT_CONTRACT,
    Status.REVIEWED,
    Status.DUPLICATE,
    Status.CONTAINER,
)


def write_queue(sheet: Sheet, digest: Digest, points: Sequence[Point]) -> None:
    sheet.start(_QUEUE_COLUMNS)
    for order, point in enumerate(points, 1):
        sheet.add(
            (
                Entry(order),
                Entry(point.family.name if point.family else point.path),
                Entry(point.title, Look.STRONG),
                severity(point.severity) if point.severity else NOT_APPLICABLE,
                text(point.reading),
                Entry(_reason(point)),
                *_candidate(point, digest),
                Entry(point.path),
                text(point.about, NOT_APPLICABLE),
            )
        )


def write_files(sheet: Sheet, digest: Digest) -> None:
    """Every file of the room, those that were not read first."""
    sheet.start(_FILE_COLUMNS)
    numbers = {file.path: row.number for row, file in digest.contracts()}
    for file in (file for status in _FILE_ORDER for file in digest.files(status)):
        look = Look.ALERT if file.status in UNREAD else Look.PLAIN
        number = numbers.get(file.duplicate_of or file.path)
        sheet.add(
            (
                Entry(file.path, look),
                Entry(wording.STATUSES[file.status], look),
                Entry(file.reason, look) if file.reason else NOT_APPLICABLE,
                _warnings(file),
                Entry(file.format.upper()) if file.format else NOT_APPLICABLE,
                Entry(file.page_count) if file.page_count else NOT_APPLICABLE,
                Entry(number) if number else NOT_APPLICABLE,
            )
        )


def _reason(point: Point) -> str:
    lines = [point.reason]
    if isinstance(answer := point.item, Answer):
        lines += (answer.gap, *model_notes(answer))
        if answer.unmeasured:
            doubts = "; ".join(wording.DOUBTS[doubt] for doubt in answer.unmeasured)
            lines.append(f"Error not measured: {doubts}.")
    return "\n".join(filter(None, lines))


def _candidate(point: Point, digest: Digest) -> tuple[Entry, Entry, Entry]:
    if quote := point.quote:
        where = point.family.cite(quote) if point.family else quote.citation
        return Entry(quote.text), text(where, NOT_APPLICABLE), opener(digest, quote)
    whole = point.row and Entry("Open text", Look.LINK, f"external:{point.row.text_view}")
    return Entry("No passage stood out.", Look.QUIET), NOT_APPLICABLE, whole or NOT_APPLICABLE


def _warnings(file: ReviewedFile) -> Entry:
    if file.flags:
        return Entry("\n".join(map(warning, file.flags)), Look.ALERT)
    return Entry("None raised", Look.QUIET) if file.status is Status.REVIEWED else NOT_APPLICABLE
