"""A matter's own columns. A worker fills each one in."""

from collections.abc import Sequence
from dataclasses import dataclass

from veridict.answers.columns.defining import define
from veridict.answers.columns.records import Definition
from veridict.errors import InputError
from veridict.jobs.columns import NameTaken, keep_column
from veridict.results.columns import AnswerType
from veridict.service.access.permits import Permit
from veridict.service.board import parts
from veridict.service.board.current import board_of
from veridict.service.board.refreshing import refresh
from veridict.service.board.snapshot import Board
from veridict.service.questions.embeddings import embeddings_for
from veridict.service.refusals import Conflict, NotFound
from veridict.store.firm.members import Role

MOST_COLUMNS = 50


@dataclass(frozen=True, slots=True)
class ColumnShown:
    id: str
    key: str
    """Its name in a row, a filter or a decision."""
    name: str
    type: AnswerType
    question: str | None
    examples: tuple[str, ...]
    filled: bool
    learned_from: int
    """How many decisions its other cells draw on."""
    job_id: str | None = None
    """When it is added: the job that will fill it in."""


def list_columns(permit: Permit) -> list[ColumnShown]:
    return columns_on(permit, _board(permit))


def columns_on(permit: Permit, board: Board | None) -> list[ColumnShown]:
    return [_shown(each, board) for each in permit.matter.columns.definitions().values()]


def add_column(
    permit: Permit,
    name: str,
    question: str | None = None,
    type: str | None = None,
    examples: Sequence[str] = (),
) -> ColumnShown:
    """To add the very same column again changes nothing."""
    permit.require(Role.REVIEWER)
    definition, columns = define(name, question, type, examples), permit.matter.columns
    if sum(each.id != definition.id for each in columns.definitions().values()) >= MOST_COLUMNS:
        raise InputError(f"A matter has {MOST_COLUMNS} own columns at most. Remove one first.")
    try:
        keep_column(columns, definition, embeddings_for(permit.service))
    except NameTaken as error:
        raise Conflict(str(error)) from None
    return _shown(definition, _board(permit), refresh(permit))


def remove_column(permit: Permit, column_id: str) -> None:
    """Its decisions stay in the log, and hold again if the same column is added again."""
    permit.require(Role.REVIEWER)
    permit.require_no_hold()
    columns = permit.matter.columns
    numbers = {definition.id: number for number, definition in columns.definitions().items()}
    if column_id not in numbers:
        raise NotFound("There is no such column.")
    columns.remove(numbers[column_id])
    refresh(permit)


def _board(permit: Permit) -> Board | None:
    return board_of(permit) if permit.matter.memos.get(parts.HEAD) else None


def _shown(definition: Definition, board: Board | None, job_id: str | None = None) -> ColumnShown:
    filled = board.setting.columns if board else ()
    column = next((each for each in filled if each.id == definition.id), None)
    return ColumnShown(
        id=definition.id,
        key=definition.key,
        name=definition.name,
        type=definition.type,
        question=definition.question,
        examples=tuple(example.text for example in definition.examples),
        filled=column is not None,
        learned_from=column.learned_from if column else 0,
        job_id=job_id,
    )
