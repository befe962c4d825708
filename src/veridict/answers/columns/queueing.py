"""The own columns' part of the review queue."""

from collections.abc import Sequence

from veridict.answers.columns.settling import FOUND
from veridict.deal.decisions.columns import answer
from veridict.deal.decisions.records import About, Topic
from veridict.results.columns import ColumnCell, OwnColumn
from veridict.results.log import Force, LogEntry
from veridict.results.queue import Question, Queue


def with_questions(queue: Queue, columns: Sequence[OwnColumn], log: Sequence[LogEntry]) -> Queue:
    """`log` has the decisions on columns. Stale ones go first, as all stale decisions do."""
    cells = [(column, cell) for column in columns for cell in in_order(column.cells)]
    marked = {cell.mark.number: _question(column, cell) for column, cell in cells if cell.mark}
    stale = (_stale(e, marked.get(e.number)) for e in log if e.status is Force.STALE)
    unsettled = (_question(*each) for each in cells if not (each[1].settled or each[1].mark))
    return queue.model_copy(
        update={"pressing": (*stale, *queue.pressing), "columns": tuple(unsettled)}
    )


def in_order(cells: Sequence[ColumnCell]) -> list[ColumnCell]:
    """The closest calls first: a decision on one of them teaches the column most."""
    return sorted(cells, key=from_the_line)


def from_the_line(cell: ColumnCell) -> float:
    return abs(cell.probability - FOUND)


def _question(column: OwnColumn, cell: ColumnCell) -> Question:
    return Question(
        path=cell.path,
        about=str(About(Topic.COLUMN, column.key)),
        family=cell.family,
        title=column.name,
        answer=answer(column, cell.state, cell.value),
        reason=cell.doubt or "",
        evidence=next(iter(cell.evidence), None),
    )


def _stale(entry: LogEntry, question: Question | None) -> Question:
    why = f"Decision {entry.number} by {entry.by} ({entry.summary}) is stale. {entry.reason}"
    question = question or Question(
        path=entry.path, about="", title=f"Decision {entry.number}", answer="gone", reason=""
    )
    return question.model_copy(update={"reason": why, "stale": entry.number})
