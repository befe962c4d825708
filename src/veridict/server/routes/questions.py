"""Questions put to a matter."""

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field

from veridict.server.guards import Reviewing, Viewing
from veridict.server.paging import Page, Paging
from veridict.service.questions import asking
from veridict.service.questions.kept import Answered, Question

router = APIRouter(prefix="/matters/{matter_id}/questions", tags=["questions"])


class NewQuestion(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)

    question: str = Field(min_length=1, max_length=asking.MOST_CHARACTERS)
    documents: list[str] = Field(default=[], max_length=1_000)
    """The ids of the only documents to ask. An agreement brings its amendments."""


@router.post("", status_code=201)
def ask(permit: Reviewing, body: NewQuestion) -> Answered:
    """Answer a question from the matter's documents, and keep the answer."""
    return asking.ask(permit, body.question, body.documents)


@router.get("")
def list_questions(permit: Viewing, window: Paging) -> Page[Question]:
    """The questions that were asked, newest first."""
    return window.page(*asking.list_questions(permit, window.offset, window.limit))


@router.get("/{question_id}")
def get_question(permit: Viewing, question_id: str) -> Answered:
    """A question, with the answer that it was given."""
    return asking.answer_to(permit, question_id)


@router.delete("/{question_id}", status_code=204)
def delete_question(permit: Reviewing, question_id: str) -> None:
    """Delete a question and its answer."""
    asking.delete_question(permit, question_id)
