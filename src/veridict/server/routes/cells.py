"""The grid, the queue, one cell, and decisions."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from veridict.analysis.agents.records import Severity
from veridict.deal.decisions.request import Verb
from veridict.results.positions import Action, Structure
from veridict.server.errors import ErrorBody, Fault, response_to
from veridict.server.guards import Reviewing, Viewing
from veridict.server.paging import Page, Paging
from veridict.service.board import cells, deciding, families, listing, log, overview
from veridict.service.board.briefs import CellState
from veridict.service.board.present import Changed, Present
from veridict.service.board.subjects import Subject

router = APIRouter(prefix="/matters/{matter_id}", tags=["cells"])

_Short = Annotated[str, Field(max_length=500)]
_TermValue = bool | int | float | _Short | Annotated[list[_Short], Field(max_length=50)] | None


class QuoteGiven(BaseModel, extra="forbid"):
    """By its words, its offsets in the document's text, or both."""

    document_id: _Short | None = None
    text: Annotated[str, Field(max_length=20_000)] | None = None
    start: int | None = None
    end: int | None = None


class DecisionGiven(BaseModel, extra="forbid"):
    ruling: Verb
    subject: Subject
    version: _Short = Field(description="Of the subject, as it was shown.")
    quote: QuoteGiven | None = None
    terms: dict[_Short, _TermValue] = Field(default_factory=dict, max_length=50)
    to: _Short | None = Field(
        None, description="The right action, severity or value, or the id of a document to join."
    )
    number: int | None = Field(None, ge=1, description="Of the decision to withdraw.")
    note: Annotated[str, Field(max_length=5_000)] | None = None


class ChangedFault(Fault):
    present: Present | None = None


class ChangedBody(BaseModel):
    error: ChangedFault


@router.get("/board")
def get_board(permit: Viewing) -> overview.Overview:
    """The matter in figures, and the headings of its grid."""
    return overview.overview_of(permit)


@router.get("/families")
def list_families(
    permit: Viewing,
    window: Paging,
    q: Annotated[str, Query(max_length=200, description="In names, paths and answers.")] = "",
    provision: str | None = None,
    column: Annotated[str | None, Query(description="The id of an own column.")] = None,
    state: Annotated[tuple[CellState, ...], Query(description="Of that provision or column.")] = (),
    action: Annotated[tuple[Action, ...], Query()] = (),
    structure: Annotated[Structure | None, Query(description="To filter and sort under.")] = None,
    contract_type: Annotated[tuple[str, ...], Query()] = (),
    severity: Annotated[tuple[Severity, ...], Query(description="Of the gravest flag.")] = (),
    sort: listing.Sort = listing.Sort.RISK,
    reverse: bool = False,
    show: Annotated[tuple[str, ...], Query(description="The provisions to give.")] = (),
) -> Page[listing.FamilyLine]:
    """Families by provisions, with short answers. A file that could not be read has a row too."""
    selection = listing.Selection(
        q, provision, column, state, action, structure, contract_type, severity, sort, reverse, show
    )
    listed = listing.list_families(permit, selection, window.offset, window.limit)
    return window.page(listed.items, listed.total)


@router.get("/families/{family_id}")
def get_family(permit: Viewing, family_id: str) -> families.FamilyShown:
    """A family's documents, its action under each structure, and its flags."""
    return families.family_shown(permit, family_id)


@router.get("/families/{family_id}/cells/{provision}")
def get_cell(
    permit: Viewing, family_id: str, provision: str, document_id: str | None = None
) -> cells.ProvisionCell:
    """A term in force, or one document's cell: evidence, terms, votes and amendments."""
    return cells.provision_cell(permit, family_id, provision, document_id)


@router.get("/families/{family_id}/columns/{column_id}")
def get_column_cell(permit: Viewing, family_id: str, column_id: str) -> cells.OwnCell:
    """A family's cell in an own column."""
    return cells.own_cell(permit, family_id, column_id)


@router.get("/queue")
def list_queue(
    permit: Viewing, window: Paging, pressing: bool = False, family_id: str | None = None
) -> Page[listing.QueueItem]:
    """What waits for a lawyer, riskiest first; with `pressing`, what could change the advice."""
    listed = listing.list_queue(
        permit, window.offset, window.limit, pressing=pressing, family_id=family_id
    )
    return window.page(listed.items, listed.total)


@router.get("/decisions")
def list_decisions(permit: Viewing, window: Paging) -> Page[log.Logged]:
    """The review log, the latest first."""
    listed = log.list_log(permit, window.offset, window.limit)
    return window.page(listed.items, listed.total)


@router.post(
    "/decisions",
    status_code=201,
    response_model=deciding.Decided,
    responses={409: {"model": ChangedBody, "description": "The version is not the present one."}},
)
def decide(permit: Reviewing, body: DecisionGiven) -> deciding.Decided | JSONResponse:
    """Confirm, correct or dismiss a subject, or withdraw a decision on it."""
    quote = deciding.Pointer(**dict(body.quote)) if body.quote else None
    given = deciding.Instruction(
        body.ruling, body.subject, body.version, quote, body.terms, body.to, body.number, body.note
    )
    try:
        return deciding.decide(permit, given)
    except Changed as error:
        usual = ErrorBody.model_validate_json(bytes(response_to(error).body)).error
        fault = ChangedFault(**dict(usual), present=error.present)
        return JSONResponse(ChangedBody(error=fault).model_dump(mode="json"), error.status)
