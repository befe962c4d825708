"""Drafts made from a matter's documents."""

from fastapi import APIRouter, Response

from veridict.server.downloads import Masked, file_response, gives
from veridict.server.guards import Reviewing, Viewing
from veridict.server.paging import Page, Paging
from veridict.service.drafts import following, reading
from veridict.service.drafts.following import DraftStatus
from veridict.service.drafts.ordering import order_draft
from veridict.service.drafts.reading import DraftView
from veridict.service.drafts.requests import DraftRequest

router = APIRouter(prefix="/matters/{matter_id}/drafts", tags=["drafts"])


@router.post("", status_code=202)
def request_draft(permit: Reviewing, body: DraftRequest) -> DraftStatus:
    """Queue a draft. A request that is unclear is refused at once, with what to add."""
    return following.draft_status(permit, order_draft(permit, body).id)


@router.get("")
def list_drafts(permit: Viewing, window: Paging) -> Page[DraftStatus]:
    """The matter's drafts, newest first."""
    return window.page(*following.list_drafts(permit, window.offset, window.limit))


@router.get("/{draft_id}")
def get_draft(permit: Viewing, draft_id: str) -> DraftStatus:
    """How far each phase of a draft has come."""
    return following.draft_status(permit, draft_id)


@router.get("/{draft_id}/result")
def get_draft_result(permit: Viewing, draft_id: str) -> DraftView:
    """The paper and the state of each citation, and for a reviewer all that the agents made."""
    return reading.draft_view(permit, draft_id)


@router.get("/{draft_id}/files/{name}", response_class=Response, responses=gives(".docx", ".pdf"))
def get_draft_file(permit: Viewing, draft_id: str, name: str, masked: Masked = False) -> Response:
    """`draft.docx`, `draft.pdf`, `review-note.docx` or another of the files in the status."""
    return file_response(reading.draft_file(permit, draft_id, name, masked=masked))


@router.post("/{draft_id}/cancel")
def cancel_draft(permit: Reviewing, draft_id: str) -> DraftStatus:
    """Stop a draft that has not ended."""
    return following.cancel_draft(permit, draft_id)


@router.delete("/{draft_id}", status_code=204)
def delete_draft(permit: Reviewing, draft_id: str) -> None:
    """Stop a draft, and delete its request, its work and its files."""
    following.delete_draft(permit, draft_id)
