"""Asking the matter a question, and reading the answer."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse

from veridict.answers.columns.defining import LONGEST_NAME
from veridict.answers.holodata import Standing
from veridict.reports import asked
from veridict.server.paging import Paging
from veridict.server.web.frame import InMatter, MatterFrame
from veridict.server.web.pages.ask import choices
from veridict.server.web.pages.ask.answer import for_one_contract, shown, table_of
from veridict.service.access.accounts import user_by_id
from veridict.service.choices import Among, choices_if_reviewed
from veridict.service.questions import asking
from veridict.service.questions.kept import Question

router = APIRouter()
router.include_router(choices.router)

ROOM_EXAMPLES = (
    "Which contracts have a change of control clause?",
    "Which contracts can be ended on under 60 days’ notice?",
    "What is the total of the liability caps?",
    "Which contracts mention force majeure?",
)
CONTRACT_EXAMPLES = (
    "What law governs?",
    "What is the cap on liability?",
    "Can it be assigned without consent?",
)
_RECENT = 8


@dataclass(frozen=True, slots=True)
class Earlier:
    question: Question
    asker: str
    may_delete: bool


@router.get("/matters/{matter_id}/ask")
def ask(
    matter: InMatter,
    request: Request,
    window: Paging,
    document_id: Annotated[list[str] | None, Query()] = None,
) -> HTMLResponse:
    questions, total = asking.list_questions(matter.permit, window.offset, window.limit)
    return matter.render(
        "ask/ask.html",
        choices=choices_if_reviewed(matter.permit, Among.EVERYTHING, document_id or ()),
        most_characters=asking.MOST_CHARACTERS,
        examples={"room": ROOM_EXAMPLES, "chosen": CONTRACT_EXAMPLES},
        earlier=[_earlier(matter, question) for question in questions],
        total=total,
        window=window,
        url=request.url,
    )


@router.get("/matters/{matter_id}/ask/{question_id}")
def answer(
    matter: InMatter,
    question_id: str,
    request: Request,
    window: Paging,
    standing: Standing | None = None,
) -> HTMLResponse:
    permit = matter.permit
    answered = asking.answer_to(permit, question_id)
    survey = answered.answer and answered.answer.survey
    return matter.render(
        "ask/answer.html",
        this=_earlier(matter, answered),
        answer=answered.answer,
        shown=answered.answer and shown(answered.answer),
        table=survey and table_of(survey, standing, window.offset, window.limit),
        standing=standing,
        ids=asking.quoted_ids(permit, answered),
        is_current=asking.is_current(permit, answered),
        choices=choices_if_reviewed(permit, Among.EVERYTHING, answered.documents),
        most_characters=asking.MOST_CHARACTERS,
        column_question=for_one_contract(answered.question),
        longest_name=LONGEST_NAME,
        earlier=[_earlier(matter, each) for each in asking.list_questions(permit, 0, _RECENT)[0]],
        asked=asked,
        window=window,
        url=request.url,
    )


def _earlier(matter: MatterFrame, question: Question) -> Earlier:
    asker = user_by_id(matter.permit.service, question.asked_by).name
    return Earlier(question, asker, asking.may_delete(matter.permit, question))
