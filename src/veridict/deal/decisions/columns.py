"""What a lawyer's decision makes of a cell in an own column."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from veridict.analysis.findings import Contract, State
from veridict.deal.decisions import naming
from veridict.deal.decisions.quotes import Finder
from veridict.deal.decisions.records import ColumnReading, Source, Words
from veridict.deal.decisions.request import Decision
from veridict.deal.room import Stored
from veridict.documents.model import Span
from veridict.errors import InputError
from veridict.results.cells import Ruling
from veridict.results.columns import AnswerType, ColumnCell, ColumnValue, OwnColumn

NO_VALUE = "found, with no value"

ValueReader = Callable[[OwnColumn, str | None, Contract, Span], ColumnValue | None]
"""The value that the lawyer typed or, if none, the one that the words state. Raises `InputError`
if what was typed is not of the column's type."""


def column_named(name: str, columns: Sequence[OwnColumn]) -> OwnColumn:
    by_key = {column.key: column for column in columns}
    return by_key[naming.one_of(name, by_key, "a column of your own")]


def as_shown(column: OwnColumn, cell: ColumnCell, sources: Mapping[str, Source]) -> ColumnReading:
    quotes = tuple(Words(sources[e.path], e.quote, e.start) for e in cell.evidence)
    if cell.state is State.FOUND:
        return ColumnReading(column.id, quotes, cell.value)
    # The words that deleted a clause are no wrong answer.
    return ColumnReading(column.id, rejected=() if cell.amended else quotes)


def ruled(
    shown: ColumnReading,
    ruling: Ruling,
    decision: Decision,
    column: OwnColumn,
    find: Finder,
    stored: Stored,
    read: ValueReader,
) -> ColumnReading:
    if ruling is Ruling.DISMISSED:
        return ColumnReading(column.id, rejected=shown.quotes[:1] or shown.rejected)
    if ruling is Ruling.CORRECTED:
        shown = _corrected(shown, decision, column, find, stored, read)
    if shown.quotes and shown.value is None and column.type is not AnswerType.TEXT:
        raise InputError("No value could be read from the quote. Give the value as a correction.")
    return shown


def answer(column: OwnColumn, state: State, value: ColumnValue | None) -> str:
    if state is State.NOT_FOUND:
        return "not found"
    return value.shown if value else "found" if column.type is AnswerType.TEXT else NO_VALUE


def _corrected(
    shown: ColumnReading,
    decision: Decision,
    column: OwnColumn,
    find: Finder,
    stored: Stored,
    read: ValueReader,
) -> ColumnReading:
    if decision.quote:
        words = find(decision.quote)
        others = tuple(old for old in shown.quotes[:1] if not _overlap(old, words))
        shown = ColumnReading(column.id, (words,), rejected=others)
    elif not shown.quotes:
        raise InputError("Nothing was found for this column, so give the quote that answers it.")
    words = shown.quotes[0]
    value = read(column, decision.to or None, stored.contract(words.source.id), words.span)
    return replace(shown, value=value)


def _overlap(first: Words, second: Words) -> bool:
    return first.source.id == second.source.id and first.span.overlaps(second.span)
