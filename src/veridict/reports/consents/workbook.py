"""consents.xlsx: the schedule to work from, and the contracts that are not on it."""

from collections.abc import Iterator, Sequence

from veridict.reports.calendar.diary import receipt
from veridict.reports.chart import entries
from veridict.reports.chart.book import Book
from veridict.reports.chart.entries import NONE_FOUND, NOT_APPLICABLE, NOT_KNOWN, NOT_STATED, text
from veridict.reports.chart.looks import Look
from veridict.reports.chart.sheet import Column, Entry, Sheet, grouped
from veridict.reports.consents.schedule import BASIS, LEGEND, TITLE, Item, Schedule
from veridict.reports.outcomes import ACTIONS, HOW_COUNTED, TRIGGERED, outcome_under
from veridict.results.positions import Action, Structure

_FROZEN = 2
_GROUPS = {
    "Action": {"Action": 14, "Certainty": 22, "Send by": 12, "Contract as amended": 28},
    "Value": {"Annual value": 11, "Currency": 9, "Proposed closing condition": 11},
    "Trigger": {"Why it is triggered": 36, "Trigger text": 58, "Reference": 24, "Source": 12},
    "Terms": {
        "Target entity": 18,
        "Consent standard": 16,
        "Deemed consent": 10,
        "Period": 11,
        "How the date was worked out": 32,
        "If not obtained": 22,
        "Fee": 14,
    },
    "Notice": {
        "Address": 26,
        "Method": 15,
        "Deemed receipt": 11,
        "Copy to": 26,
        "Notices clause": 13,
    },
    "Progress": {"Lawyer's decision": 20, "Owner": 12, "Status": 12},
}
_STATUSES = ["Not sent", "Sent", "Obtained", "Refused", "Not needed"]
_IDLE = {
    "No.": 5,
    "Counterparty": 22,
    "Contract as amended": 28,
    "Result": 12,
    "Reason": 48,
    "Annual value": 11,
    "Currency": 9,
    "Words considered": 56,
    "Reference": 24,
    "Source": 12,
    "Lawyer's decision": 18,
}


def render_workbook(schedule: Schedule) -> bytes:
    with Book(TITLE) as book:
        _write_schedule(book.sheet("Schedule"), schedule)
        _write_idle(book.sheet("Not cleared"), schedule, schedule.uncleared)
        _write_idle(book.sheet("Considered, not triggered"), schedule, schedule.cleared)
        _write_counts(book.sheet("Count by structure"), schedule)
        _write_structures(book.sheet("Contracts by structure"), schedule)
        _write_basis(book.sheet("Basis"), schedule)
    return book.data


def _write_schedule(sheet: Sheet, schedule: Schedule) -> None:
    # This corner is always in view, so nobody takes the sheet for the whole story.
    corner = f"{len(schedule.uncleared):,} not cleared: see next tab"
    columns = [Column("No.", 5, corner), Column("Counterparty", 24, corner, companion=True)]
    columns += grouped(_GROUPS)
    sheet.start(columns, _FROZEN)
    for item in schedule.triggered:
        sheet.add(
            (*_action(item, schedule), *_terms(item), *_notice(item, schedule), *_progress(item))
        )
    if schedule.triggered:
        last, choice = len(columns) - 1, {"validate": "list", "source": _STATUSES}
        sheet.worksheet.data_validation(2, last, len(schedule.triggered) + 1, last, choice)
    sheet.add_filters()
    sheet.set_footer(LEGEND)
    sheet.print_across_pages(columns, _FROZEN)


def _action(item: Item, schedule: Schedule) -> Iterator[Entry]:
    row, step = item.row, item.step
    yield Entry(item.number)
    yield text(row.counterparty, NOT_KNOWN, Look.STRONG)
    yield Entry(item.action, Look.STRONG if item.settled else Look.UNSETTLED)
    if item.settled:
        yield Entry(f"Settled. {item.doubt}", Look.OPEN) if item.doubt else Entry("Settled")
    else:
        yield Entry(f"Unsettled. {item.doubt}", Look.UNSETTLED)
    if step.send_by and schedule.is_late(item):
        yield Entry(step.send_by, Look.ALERT, number_format=f'{entries.DATE_FORMAT}" (past)"')
    else:
        yield entries.day(step.send_by, NOT_KNOWN if step.calculation else NOT_APPLICABLE)
    yield Entry(row.as_amended)
    yield from entries.value(row)
    yield Entry("Yes", Look.STRONG) if item.closing_condition else Entry("No", Look.QUIET)
    yield Entry(step.reason)
    yield from entries.quoted(schedule.digest, row, item.quotes)


def _terms(item: Item) -> Iterator[Entry]:
    step = item.step
    yield text(item.position.sides.target, NOT_KNOWN)
    yield text(item.standard, NOT_APPLICABLE)
    yield Entry("Yes") if step.deemed_consent else NONE_FOUND if item.standard else NOT_APPLICABLE
    yield text(step.period, NOT_STATED)
    yield text(step.calculation, NOT_APPLICABLE)
    yield text(step.if_not_obtained, NOT_APPLICABLE)
    pays = any(each.action is Action.PAYMENT for each in (step, *item.position.steps))
    yield Entry("Payable: see the clause") if pays else NONE_FOUND


def _notice(item: Item, schedule: Schedule) -> Sequence[Entry]:
    if (notice := item.notice) is None:
        return Entry("No notices clause found", Look.NOT_RULED_OUT), *[NOT_KNOWN] * 4
    return (
        text(notice.address, Entry("None found in the clause", Look.NOT_RULED_OUT)),
        text(", ".join(notice.methods).capitalize(), NONE_FOUND),
        text(receipt(notice), NONE_FOUND),
        text(notice.copy_to, NONE_FOUND),
        entries.cited(schedule.digest, item.row, notice.evidence),
    )


def _progress(item: Item) -> Sequence[Entry]:
    return _decision(item), Entry("Unassigned", Look.QUIET), Entry(_STATUSES[0])


def _decision(item: Item) -> Entry:
    return text(item.decision, Entry("None yet", Look.QUIET))


def _write_idle(sheet: Sheet, schedule: Schedule, items: Sequence[Item]) -> None:
    sheet.start([Column(*column) for column in _IDLE.items()], _FROZEN)
    for item in items:
        row, reason = item.row, item.step.reason
        sheet.add(
            (
                Entry(item.number),
                text(row.counterparty, NOT_KNOWN, Look.STRONG),
                Entry(row.as_amended),
                entries.result(item.position),
                Entry(reason if item.settled else f"{item.doubt}\nBest reading: {reason}"),
                *entries.value(row),
                *entries.quoted(schedule.digest, row, item.quotes),
                _decision(item),
            )
        )
    _finish(sheet)


def _write_counts(sheet: Sheet, schedule: Schedule) -> None:
    results = (Column(name, 12) for name in ACTIONS.values())
    sheet.start((Column("Structure", 34), *results, Column("Triggered but unsettled", 14)))
    for tally in schedule.tallies:
        figures = (*(tally.counts[a] for a in ACTIONS), sum(tally.unsettled[a] for a in TRIGGERED))
        look = Look.STRONG if tally.chosen else Look.PLAIN
        sheet.add((Entry(tally.name, look), *(Entry(figure, look) for figure in figures)))
    _finish(sheet)


def _write_structures(sheet: Sheet, schedule: Schedule) -> None:
    structures = (Column(tally.name, 24) for tally in schedule.tallies)
    sheet.start((Column("Counterparty", 32), Column("Contract", 34), *structures))
    for row in schedule.rows:
        outcomes = (outcome_under(row.family, each, schedule.review) for each in Structure)
        sheet.add((*entries.identity(row), *map(entries.result, outcomes)))
    _finish(sheet)


def _write_basis(sheet: Sheet, schedule: Schedule) -> None:
    sheet.start((Column(schedule.profile.name or "The deal", 18), Column(TITLE, 110)))
    brief = f"{schedule.summary()} {schedule.unread()}".strip()
    said = (("In brief", brief), *schedule.particulars(), ("Counts", HOW_COUNTED))
    for subject, words in (*said, *BASIS.items()):
        sheet.add((Entry(subject, Look.STRONG), Entry(words)))
    sheet.set_footer(LEGEND)
    sheet.print_one_page_wide()


def _finish(sheet: Sheet) -> None:
    sheet.add_filters()
    sheet.set_footer(LEGEND)
    sheet.print_one_page_wide()
