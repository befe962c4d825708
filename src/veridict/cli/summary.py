"""What a finished review says on standard output."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from veridict.cli.advice import advice_lines
from veridict.cli.changes import changes_text
from veridict.documents.model import FlagKind
from veridict.jobs.publishing import CHART, REPORT
from veridict.jobs.review import Run
from veridict.reports import sent
from veridict.results.documents import ReviewedFile, Status
from veridict.results.log import Force
from veridict.results.review import Review
from veridict.results.risk import RATINGS

_MOST_NAMES = 10
_STATUS_WORDS = {
    Status.REVIEWED: ("reviewed", "reviewed"),
    Status.DUPLICATE: ("duplicate", "duplicates"),
    Status.CONTAINER: ("zip or email", "zips or emails"),
    Status.NOT_CONTRACT: ("not a contract", "not contracts"),
    Status.UNSUPPORTED: ("unsupported", "unsupported"),
    Status.UNREADABLE: ("unreadable", "unreadable"),
}


def summarise(run: Run, folder: Path) -> str:
    files = run.review.documents
    documents = [file for file in files if file.document_id]  # Not logos or system files.
    paragraphs = (
        _counts(run),
        _named("Not read", _with_status(files, Status.UNREADABLE, Status.UNSUPPORTED)),
        _named("Read only in part", _partly_read(files)),
        _named("Set aside as not contracts", _with_status(documents, Status.NOT_CONTRACT)),
        _risks(files),
        _named("Differ from others on the same form", _departing(files)),
        advice_lines(run.review),
        _changes(run),
        _queue(run.review),
        _models(run),
        _next_step(run, folder),
    )
    return "\n\n".join(text for lines in paragraphs if (text := "\n".join(lines)))


def _counts(run: Run) -> Iterator[str]:
    counts = Counter(file.status for file in run.review.documents)
    parts = (_counted(counts[s], *words) for s, words in _STATUS_WORDS.items() if counts[s])
    yield f"{_counted(counts.total(), 'file', 'files')}: {', '.join(parts)}."
    if run.reused:
        yield f"{run.reused:,} unchanged since the last run, {run.worked_on:,} new or redone."


def _with_status(files: Sequence[ReviewedFile], *statuses: Status) -> list[str]:
    return [f"{file.path}: {file.reason}" for file in files if file.status in statuses]


def _partly_read(files: Sequence[ReviewedFile]) -> list[str]:
    return [
        f"{file.path}: {flag.message}"
        for file in files
        for flag in file.flags
        if file.status is Status.REVIEWED
        and flag.kind in (FlagKind.UNREAD_PAGES, FlagKind.OTHER_LANGUAGE)
    ]


def _named(heading: str, lines: Sequence[str]) -> Iterator[str]:
    if lines:
        yield f"{heading}:"
    yield from (f"  {' '.join(line.splitlines())}" for line in lines[:_MOST_NAMES])
    if rest := lines[_MOST_NAMES:]:
        yield f"  and {len(rest):,} more, listed in the report."


def _risks(files: Sequence[ReviewedFile]) -> Iterator[str]:
    counts = Counter(file.risk.rating for file in files if file.risk)
    if counts:
        parts = (f"{counts[r]:,} {words.lower()}" for r, words in RATINGS.items() if counts[r])
        yield f"Contracts by risk: {', '.join(parts)}."
    unrated = [file.path for file in files if file.status is Status.REVIEWED and not file.risk]
    yield from _named("Not rated, because its own report failed", unrated)


def _departing(files: Sequence[ReviewedFile]) -> list[str]:
    return [
        f"{file.path}: in {_counted(len(file.form.departures), 'place', 'places')}"
        for file in files
        if file.form and file.form.departures
    ]


def _models(run: Run) -> Iterator[str]:
    yield sent.in_brief(run.review)
    for recipient in run.review.sent:
        yield f"  {sent.account(recipient)}"
    if run.review.sent:
        requests = _counted(run.requests, "request", "requests")
        yield f"This run made {requests}. {sent.in_use(run.review)}"
    yield from (f"Alert: {metric.alert}" for metric in run.review.metrics if metric.alert)
    yield from run.notices


def _changes(run: Run) -> Iterator[str]:
    if run.rewritten:
        yield from changes_text(run.review.changes)
    else:
        yield "Nothing has changed since the last run, so nothing was written."
    if stale := sum(entry.status is Force.STALE for entry in run.review.log):
        yield f"{_counted(stale, 'decision is', 'decisions are')} stale, and first in the queue."


def _queue(review: Review) -> Iterator[str]:
    cells = [cell for file in review.documents for cell in file.provisions.values()]
    if not cells:
        return
    unsettled = sum(not cell.settled for cell in cells)
    open_points = sum(cell.settled and bool(cell.open_terms) for cell in cells)
    open_points += sum(len(file.open_facts) for file in review.documents)
    yield (
        f"Review queue: {unsettled:,} of {len(cells):,} cells are unsettled at "
        f"--max-error {_percent(review.max_error)}"
        + (f", plus {open_points:,} with an open term or date." if open_points else ".")
    )
    others = (
        f"{choice.cells_to_review:,} at {_percent(choice.max_error)}"
        for choice in review.error_choices
        if choice.max_error != review.max_error
    )
    yield f"Unsettled at other levels: {', '.join(others)}."
    if own := review.queue.columns:
        yield f"{_counted(len(own), 'cell is', 'cells are')} unsettled in your own columns."
    if review.deal:
        pressing = _counted(len(review.queue.pressing), "question", "questions")
        yield f"{pressing} could change the advice. `veridict queue` lists them in order."


def _next_step(run: Run, folder: Path) -> Iterator[str]:
    for name in run.kept_edits:
        yield f"A file that had been edited was kept as {folder / name}"
    yield f"Open {folder / REPORT}"
    yield f"The chart is {folder / CHART}"
    if run.review.deal:
        yield f"The red-flag report is {folder / 'red-flag-report.docx'}"
    yield f'To work on it in a browser: veridict serve --data "{folder}"'


def _counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"


def _percent(share: float) -> str:
    return f"{share * 100:g}%"
