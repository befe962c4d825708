"""One cell, with all that a lawyer needs in order to check it."""

from dataclasses import dataclass

from veridict.analysis.findings import Doubt, TermValue
from veridict.analysis.provisions import provisions
from veridict.deal.decisions.records import Topic
from veridict.panel.terms.questions import Kind, term_questions
from veridict.reports import wording
from veridict.reports.answers import answer_for
from veridict.reports.families import label_of
from veridict.results.cells import Cell, Mark, Rival, Vote
from veridict.results.columns import ColumnValue, OwnColumn
from veridict.results.families import Change
from veridict.service.access.permits import Permit
from veridict.service.board.briefs import CellState, brief_of
from veridict.service.board.current import detail_of, on_board
from veridict.service.board.details import Detail
from veridict.service.board.log import Logged, logged
from veridict.service.board.quoting import Quotation, quotations
from veridict.service.board.snapshot import Board
from veridict.service.board.subjects import Subject, held, history_of, version_of
from veridict.service.refusals import NotFound


@dataclass(frozen=True, slots=True)
class TermShown:
    key: str
    name: str
    value: TermValue
    """None where the contract does not state it."""
    shown: str
    open: bool
    kind: Kind | None
    choices: tuple[str, ...]
    """With `kind`, what a correction may give for it."""


@dataclass(frozen=True, slots=True)
class Amendment:
    document_id: str | None
    label: str
    change: Change
    note: str
    evidence: tuple[Quotation, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Checkable:
    subject: Subject
    version: str
    """With `subject`, what a decision on it names."""
    name: str
    question: str | None
    state: CellState
    found: bool
    answer: str
    probability: float
    doubt: str | None
    """Why it waits for a lawyer."""
    evidence: tuple[Quotation, ...]
    """Where the provision is not found, the nearest candidates."""
    mark: Mark | None
    decisions: tuple[Logged, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class ProvisionCell(Checkable):
    terms: tuple[TermShown, ...]
    term_sources: tuple[Quotation, ...]
    votes: tuple[Vote, ...]
    lead: float
    lead_needed: float | None
    model_votes: tuple[Rival, ...]
    unmeasured: tuple[Doubt, ...]
    """Why the measured error does not apply to it."""
    history: tuple[Amendment, ...]
    """What each member of the family did to it, oldest first."""


@dataclass(frozen=True, slots=True, kw_only=True)
class OwnCell(Checkable):
    value: ColumnValue | None
    amended: str | None


def provision_cell(
    permit: Permit, family_id: str, key: str, document_id: str | None = None
) -> ProvisionCell:
    """The term in force or, with `document_id`, what that one document says."""

    def read(board: Board) -> ProvisionCell:
        detail = detail_of(permit, board, family_id)
        subject = cell_subject(detail, key, document_id)
        if not (isinstance(cell := held(detail, subject), Cell) and key in provisions()):
            raise NotFound("This family has no such cell.")
        brief = brief_of(key, cell)
        return ProvisionCell(
            subject=subject,
            version=version_of(detail, subject),
            name=provisions()[key].name,
            question=provisions()[key].question,
            state=brief.state,
            found=brief.found,
            answer=brief.answer,
            probability=cell.probability,
            doubt=answer_for(key, cell).queued_because or None,
            evidence=quotations(cell.evidence, detail),
            mark=cell.mark,
            decisions=_decisions(board, detail, subject),
            terms=terms_of(key, cell),
            term_sources=quotations(cell.term_sources, detail),
            votes=cell.votes,
            lead=cell.lead,
            lead_needed=cell.lead_needed,
            model_votes=cell.rivals,
            unmeasured=cell.unmeasured,
            history=_history(detail, key),
        )

    return on_board(permit, read)


def own_cell(permit: Permit, family_id: str, column_id: str) -> OwnCell:
    def read(board: Board) -> OwnCell:
        detail = detail_of(permit, board, family_id)
        column = own_column(board, column_id)
        subject, cell = Subject(Topic.COLUMN, family_id, key=column.key), detail.columns[column.key]
        brief = brief_of(column.key, cell)
        return OwnCell(
            subject=subject,
            version=version_of(detail, subject),
            name=column.name,
            question=column.question,
            state=brief.state,
            found=brief.found,
            answer=brief.answer,
            probability=cell.probability,
            doubt=cell.doubt,
            evidence=quotations(cell.evidence, detail),
            mark=cell.mark,
            decisions=_decisions(board, detail, subject),
            value=cell.value,
            amended=cell.amended,
        )

    return on_board(permit, read)


def own_column(board: Board, column_id: str) -> OwnColumn:
    for column in board.setting.columns:
        if column.id == column_id:
            return column
    raise NotFound("There is no such column, or it has not been filled in yet.")


def cell_subject(detail: Detail, key: str, document_id: str | None) -> Subject:
    """A lone agreement's cell is decided as its own, so that its report follows the decision."""
    if document_id is not None:
        return Subject(Topic.CELL, detail.id, document_id, key)
    in_force = Subject(Topic.IN_FORCE, detail.id, key=key)
    own = Subject(Topic.CELL, detail.id, detail.files[0].document_id, key)
    alone = len(detail.files) == 1 and held(detail, own) == held(detail, in_force)
    return own if alone else in_force


def _decisions(board: Board, detail: Detail, subject: Subject) -> tuple[Logged, ...]:
    return tuple(logged(board.log[e.number - 1], board) for e in history_of(detail, subject))


def terms_of(provision: str, cell: Cell) -> tuple[TermShown, ...]:
    """With those that are not stated, which a lawyer may know better."""
    known = term_questions().get(provision, {})
    return tuple(
        TermShown(
            key=key,
            name=wording.term_name(key),
            value=cell.terms.get(key),
            shown=wording.legible(wording.term_value(cell.terms.get(key))),
            open=key in cell.open_terms,
            kind=known[key].kind if key in known else None,
            choices=known[key].of if key in known else (),
        )
        for key in dict.fromkeys((*known, *cell.terms, *cell.open_terms))
    )


def _history(detail: Detail, key: str) -> tuple[Amendment, ...]:
    if (family := detail.family) is None:
        return ()
    return tuple(
        Amendment(
            document_id=detail.id_of(version.path),
            label=label_of(family, version.path),
            change=version.change,
            note=version.note,
            evidence=quotations(version.evidence, detail),
        )
        for version in family.history.get(key, ())
    )
