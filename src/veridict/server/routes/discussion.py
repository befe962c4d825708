"""Comments, assignments, and the points to raise in negotiation."""

from typing import Annotated

from fastapi import APIRouter, Depends, Response
from pydantic import BaseModel, Field

from veridict.deal.decisions.records import Topic
from veridict.server.downloads import Masked, file_response, gives, patiently
from veridict.server.guards import Reviewing, Viewing
from veridict.server.paging import Page, Paging
from veridict.service.board.subjects import Subject
from veridict.service.discussion import raised, reading, remarking

router = APIRouter(prefix="/matters/{matter_id}", tags=["discussion"])


class RemarkGiven(BaseModel, extra="forbid"):
    """What is left out stays as it is."""

    subject: Subject
    comment: str | None = Field(None, description=f"Up to {remarking.MOST_CHARACTERS} characters.")
    assignee_id: str | None = Field(None, description="A reviewer or an owner; null for nobody.")
    raised: bool | None = Field(None, description="Whether to raise it in negotiation.")


async def _subject(
    topic: Topic, family_id: str, document_id: str | None = None, key: str | None = None
) -> Subject:
    return Subject(topic, family_id, document_id or None, key or None)


Named = Annotated[Subject, Depends(_subject)]


@router.get("/discussion")
def get_discussion(permit: Viewing, subject: Named) -> reading.Discussion:
    """A subject's comments, whose it is, and whether it is to be raised."""
    return reading.discussion_of(permit, subject)


@router.post("/discussion")
def add_to_discussion(permit: Reviewing, body: RemarkGiven) -> reading.Discussion:
    """Comment on a subject, assign it, or mark it to be raised in negotiation."""
    assigns = "assignee_id" in body.model_fields_set
    assignment = remarking.Assignment(body.assignee_id) if assigns else None
    return remarking.remark_on(
        permit, body.subject, comment=body.comment, assignment=assignment, raised=body.raised
    )


@router.delete("/discussion/comments/{comment_id}", status_code=204)
def delete_comment(permit: Reviewing, comment_id: str) -> None:
    """Delete your own comment or, as an owner, anyone's."""
    remarking.delete_comment(permit, comment_id)


@router.get("/raised")
def list_raised(permit: Viewing, window: Paging) -> Page[raised.RaisedPoint]:
    """The points to raise in negotiation, by counterparty."""
    listed = raised.list_raised(permit, window.offset, window.limit)
    return window.page(listed.items, listed.total)


@router.get(f"/raised/{raised.PAPER}", response_class=Response, responses=gives(".docx"))
async def get_raised_paper(permit: Viewing, masked: Masked = False) -> Response:
    """Those points in Word, with their quotes and comments."""
    return file_response(await patiently(lambda: raised.raised_paper(permit, masked)))
