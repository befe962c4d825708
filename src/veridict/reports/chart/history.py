"""The sheets on what changed: by amendment, by a lawyer's decision, and since the last run."""

from collections.abc import Sequence
from datetime import UTC

from veridict.analysis.provisions import provisions
from veridict.reports.answers import quotes_of
from veridict.reports.chart import entries
from veridict.reports.chart.entries import text
from veridict.reports.chart.looks import Look
from veridict.reports.chart.sheet import Column, Entry, Sheet
from veridict.reports.digest import Digest
from veridict.reports.families import CHANGES, FamilyRow
from veridict.results.changes import Movement
from veridict.results.families import Change
from veridict.results.log import Force, LogEntry

_HISTORY = {
    "No.": 5,
    "Counterparty": 20,
    "Contract": 18,
    "Provision": 18,
    "Step": 6,
    "Document": 20,
    "What it did": 11,
    "Note": 30,
    "Quote": 66,
    "Reference": 26,
    "Source": 12,
}
_LOG = {
    "Decision": 9,
    "When (UTC)": 17,
    "By": 18,
    "Ruling": 12,
    "Document": 40,
    "What was decided": 50,
    "Note": 36,
    "Status": 36,
}
_CHANGES = {"Kind": 10, "Document": 44, "What": 36, "Before": 32, "After": 32, "Why": 44}
_FORCES = {Force.STANDS: Look.PLAIN, Force.STALE: Look.ALERT}


def write_history(sheet: Sheet, digest: Digest, rows: Sequence[FamilyRow]) -> None:
    sheet.start([Column(*column) for column in _HISTORY.items()], 2)
    amended = ((row, key) for row in rows for key in provisions() if key in row.family.history)
    for row, key in amended:
        for step, version in enumerate(row.family.history[key], 1):
            look = Look.UNSETTLED if version.change is Change.UNCERTAIN else Look.PLAIN
            sheet.add(
                (
                    Entry(row.number),
                    *entries.identity(row),
                    Entry(provisions()[key].name),
                    Entry(step),
                    Entry(row.label(version.path)),
                    Entry(CHANGES[version.change], look),
                    text(version.note),
                    *entries.quoted(digest, row, quotes_of(version.evidence)),
                )
            )


def write_log(sheet: Sheet, log: Sequence[LogEntry]) -> None:
    sheet.start([Column(*column) for column in _LOG.items()])
    for entry in log:
        status = f"{entry.status.capitalize()}. {entry.reason or ''}".strip()
        at = entry.at.astimezone(UTC).replace(tzinfo=None)
        sheet.add(
            (
                Entry(entry.number),
                Entry(at, number_format=f"{entries.DATE_FORMAT} hh:mm"),
                Entry(entry.by),
                Entry((entry.ruling or "withdrawal").capitalize()),
                Entry(entry.path),
                Entry(entry.summary),
                text(entry.note),
                Entry(status, _FORCES.get(entry.status, Look.QUIET)),
            )
        )


def write_changes(sheet: Sheet, changes: Sequence[Movement]) -> None:
    sheet.start([Column(*column) for column in _CHANGES.items()])
    for move in changes:
        said = (move.kind.capitalize(), move.path, move.title, move.before, move.after, move.why)
        sheet.add(map(text, said))
