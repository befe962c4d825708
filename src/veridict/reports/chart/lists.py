"""The sheets that list the review queue and the files."""

from veridict.reports import wording
from veridict.reports.answers import Answer, model_notes
from veridict.reports.chart.evidence import source_entry
from veridict.reports.chart.looks import Look
from veridict.reports.chart.sheet import Column, Entry, Sheet
from veridict.reports.digest import UNREAD, Digest, Fact, Question, warning
from veridict.results.documents import ReviewedFile, Status

_QUEUE_COLUMNS = (
    Column("Order", 8),
    Column("No.", 6),
    Column("Contract", 30),
    Column("Provision", 22),
    Column("Moves deals", 9),
    Column("Chance it is there", 11),
    Column("Why it is here", 50),
    Column("Best candidate", 70),
    Column("Where", 14),
    Column("Source", 13),
)
_FILE_COLUMNS = (
    Column("File", 64),
    Column("Status", 21),
    Column("Reason", 52),
    Column("Warnings", 52),
    Column("Format", 10),
    Column("Pages", 9),
    Column("No. in chart", 10),
)
_FILE_ORDER = (
    *UNREAD,
    Status.NOT_CONTRACT,
    Status.REVIEWED,
    Status.DUPLICATE,
    Status.CONTAINER,
)
_NOT_APPLICABLE = Entry("n/a", Look.QUIET)
_CHANCE_FORMAT = '[>0.99]"over 99%";[<0.01]"under 1%";0%'


def write_queue(sheet: Sheet, digest: Digest) -> None:
    sheet.start(_QUEUE_COLUMNS)
    for order, question in enumerate(digest.queue, 1):
        sheet.add(
            (
                Entry(order),
                Entry(question.row.number),
                Entry(question.row.name),
                Entry(question.subject, Look.STRONG if question.critical else Look.PLAIN),
                Entry("Yes") if question.critical else Entry("No", Look.QUIET),
                _NOT_APPLICABLE
                if question.probability is None
                else Entry(question.probability, number_format=_CHANCE_FORMAT),
                Entry(_reason(question)),
                *_candidate(question),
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
                Entry(file.reason, look) if file.reason else _NOT_APPLICABLE,
                _warnings(file),
                Entry(file.format.upper()) if file.format else _NOT_APPLICABLE,
                Entry(file.page_count) if file.page_count else _NOT_APPLICABLE,
                Entry(number) if number else _NOT_APPLICABLE,
            )
        )


def _reason(question: Question) -> str:
    item = question.item
    lines = [item.queued_because]
    if isinstance(item, Fact) or item.summarised:
        lines.append(f"Read as: {item.text}.")
    if isinstance(item, Answer):
        lines += model_notes(item)
    if isinstance(item, Answer) and item.unmeasured:
        doubts = "; ".join(wording.DOUBTS[doubt] for doubt in item.unmeasured)
        lines.append(f"Error not measured: {doubts}.")
    return "\n".join(lines)


def _candidate(question: Question) -> tuple[Entry, Entry, Entry]:
    row = question.row
    if not question.item.quotes:
        whole = Entry("Open text", Look.LINK, f"external:{row.text_view}")
        return Entry("No passage stood out.", Look.QUIET), _NOT_APPLICABLE, whole
    quote = question.item.quotes[0]
    where = Entry(quote.citation) if quote.citation else _NOT_APPLICABLE
    return Entry(quote.text), where, source_entry(row, quote)


def _warnings(file: ReviewedFile) -> Entry:
    if file.flags:
        return Entry("\n".join(map(warning, file.flags)), Look.ALERT)
    return Entry("None raised", Look.QUIET) if file.status is Status.REVIEWED else _NOT_APPLICABLE
