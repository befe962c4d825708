"""The grid and the queue, from the index alone."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from veridict.analysis.agents.records import Severity
from veridict.analysis.provisions import provisions
from veridict.errors import InputError
from veridict.results.dates import Life
from veridict.results.positions import Action, Structure, Value
from veridict.service.access.permits import Permit
from veridict.service.board.briefs import Brief, CellState, Result
from veridict.service.board.current import board_of
from veridict.service.board.ordering import Order, in_order
from veridict.service.board.ordering import Sort as Sort
from veridict.service.board.points import Point, Section
from veridict.service.board.rows import FileRef, Row, folded
from veridict.service.board.snapshot import Board, Placed
from veridict.service.refusals import NotFound

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Selection:
    """A family must meet every test, and one value of each."""

    words: str = ""
    provision: str | None = None
    column: str | None = None
    states: Sequence[CellState] = ()
    """Of that provision, or of the own column with that id."""
    actions: Sequence[Action] = ()
    structure: Structure | None = None
    """Under which to read the action, if not the deal's own."""
    contract_types: Sequence[str] = ()
    severities: Sequence[Severity] = ()
    """Of the family's gravest flag."""
    sort: Order = Sort.RISK
    reverse: bool = False
    shown: Sequence[str] = ()
    """The provisions to give, if not all."""
    cells: Mapping[str, Collection[CellState]] = field(default_factory=dict)
    """The states of further provisions or own columns."""


@dataclass(frozen=True, slots=True)
class Listed(Generic[T]):
    items: list[T]
    total: int


@dataclass(frozen=True, slots=True)
class FamilyLine:
    id: str
    title: str
    counterparty: str
    contract_type: str | None
    documents: tuple[FileRef, ...]
    missing: tuple[str, ...]
    unreadable: str | None
    status: Life | None
    value: Value | None
    action: Result | None
    by_structure: dict[Structure, Result]
    severity: Severity | None
    flags: int
    open_points: int
    cells: dict[str, Brief]
    columns: dict[str, Brief]


@dataclass(frozen=True, slots=True)
class QueueItem(Point):
    counterparty: str = ""
    family_title: str = ""


def list_families(
    permit: Permit, selection: Selection, offset: int, limit: int
) -> Listed[FamilyLine]:
    board = board_of(permit)
    _check(selection, board)
    rows = selected(board, selection)
    window = window_of(rows, selection.reverse, offset, limit)
    return Listed([line_of(row, board, selection.shown) for row in window], len(rows))


def selected(
    board: Board, selection: Selection, among: Sequence[Row] | None = None
) -> Sequence[Row]:
    """In order, but not yet reversed."""
    structure = selection.structure or structure_of(board)
    rows = in_order(board, selection.sort, structure) if among is None else among
    for narrowed in _tests(selection, board, structure):
        rows = list(filter(narrowed, rows))
    return rows


def window_of(rows: Sequence[Row], reverse: bool, offset: int, limit: int) -> list[Row]:
    places = range(len(rows))[:: -1 if reverse else 1]
    return [rows[place] for place in places[offset : offset + limit]]


def list_queue(
    permit: Permit, offset: int, limit: int, *, pressing: bool = False, family_id: str | None = None
) -> Listed[QueueItem]:
    """In the order of the review's own queue: what could change the advice comes first."""
    board = board_of(permit)
    queue = board.queue
    if family_id is not None:
        if not (family_id and (row := board.rows.get(family_id))):
            raise NotFound("There is no such family.")
        queue = sorted(board.concluded.placed(row), key=lambda placed: placed[0])
    total = count_pressing(queue) if pressing else len(queue)
    window = queue[offset : min(offset + limit, total)]
    return Listed([_item(point, board) for _, point in window], total)


def count_pressing(queue: Sequence[Placed]) -> int:
    return bisect_left(queue, float(Section.COLUMNS), key=lambda placed: placed[0][0])


def structure_of(board: Board) -> Structure | None:
    return board.setting.deal.profile.structure if board.setting.deal else None


def reader_of(board: Board, named: str) -> Callable[[Row], Brief]:
    """For a provision's key, or the id of an own column that has been filled in."""
    if named in provisions():
        return lambda row: row.cell(named)
    key = next(column.key for column in board.setting.columns if column.id == named)
    return lambda row: row.column(key)


def line_of(row: Row, board: Board, shown: Sequence[str] = ()) -> FamilyLine:
    return FamilyLine(
        id=row.id,
        title=row.title,
        counterparty=row.counterparty,
        contract_type=row.contract_type,
        documents=row.documents,
        missing=row.missing,
        unreadable=row.unreadable,
        status=row.status,
        value=row.value,
        action=row.results[structure] if (structure := structure_of(board)) else None,
        by_structure=row.results,
        severity=row.severity,
        flags=row.flags,
        open_points=len(row.points),
        cells={key: row.cell(key) for key in shown or provisions()},
        columns={column.key: row.column(column.key) for column in board.setting.columns},
    )


def _item(point: Point, board: Board) -> QueueItem:
    row = board.rows[point.subject.family_id or ""]
    own = {name: getattr(point, name) for name in Point.__dataclass_fields__}
    return QueueItem(**own, counterparty=row.counterparty, family_title=row.title)


def _check(selection: Selection, board: Board) -> None:
    """A filter that is silently ignored would pass for an answer."""
    named = [*selection.shown, *([] if selection.provision is None else [selection.provision])]
    if not provisions().keys() >= set(named):
        raise InputError(f"A provision is one of: {', '.join(provisions())}.")
    if selection.column not in (None, *(column.id for column in board.setting.columns)):
        raise InputError("No own column that has been filled in has that id.")
    if bool(selection.provision) + bool(selection.column) != bool(selection.states):
        raise InputError("Filter by a state together with either a provision or a column.")
    if (selection.actions or selection.structure) and not board.setting.deal:
        raise InputError("There are no actions until the review has a deal profile.")


def _tests(
    selection: Selection, board: Board, structure: Structure | None
) -> Iterator[Callable[[Row], bool]]:
    if severities := set(selection.severities):
        yield lambda row: row.severity in severities
    if types := {each.casefold() for each in selection.contract_types}:
        yield lambda row: (row.contract_type or "").casefold() in types
    if structure and (actions := set(selection.actions)):
        yield lambda row: row.results[structure].action in actions
    if named := selection.provision or selection.column:
        yield _in_state(reader_of(board, named), set(selection.states))
    for named, states in selection.cells.items():
        yield _in_state(reader_of(board, named), set(states))
    for word in dict.fromkeys(folded(selection.words).split()):
        yield _having(word)


def _in_state(read: Callable[[Row], Brief], states: set[CellState]) -> Callable[[Row], bool]:
    return lambda row: read(row).is_any(states)


def _having(word: str) -> Callable[[Row], bool]:
    return lambda row: word in row.words
