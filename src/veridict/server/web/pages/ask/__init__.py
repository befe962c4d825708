"""Asking the matter a question, and reading the answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse

from veridict.answers.columns.defining import LONGEST_NAME
from veridict.answers.holodata import Standing
from veridict.reports import asked
from veridict.reports.wording import counted
from veridict.server.paging import Paging
from veridict.server.web.frame import InMatter, MatterFrame
from veridict.server.web.pages.ask.answer import MARKS, for_one_contract, shown, table_of
from veridict.service.access.accounts import user_by_id
from veridict.service.choices import Among, choices_if_reviewed
from veridict.service.questions import asking
from veridict.service.questions.kept import Question

router = APIRouter()

ROOM_EXAMPLES = (
    "Which contracts have a change of control clause?",
    "Which contracts can be ended on under 60 days’ notice?",
    "What is the total of the liability caps?",
    "Which contracts mention force majeure?",
)
CONTRACT_EXAMPLES = (
    "What law governs?",
    "When does the term end?",
    "Can it be assigned without consent?",
)
_RECENT = 8


@dataclass(frozen=True, slots=True)
class Earlier:
    question: Question
    asker: str
    scope: str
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
        earlier=_listed(matter, questions),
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
    this, *recent = _listed(matter, [answered, *asking.list_questions(permit, 0, _RECENT)[0]])
    survey = answered.answer and answered.answer.survey
    return matter.render(
        "ask/answer.html",
        this=this,
        answer=answered.answer,
        shown=answered.answer and shown(answered.answer),
        table=survey and table_of(survey, standing, window.offset, window.limit),
        standing=standing,
        marks=MARKS,
        ids=asking.quoted_ids(permit, answered),
        is_current=asking.is_current(permit, answered),
        choices=choices_if_reviewed(permit, Among.EVERYTHING, answered.documents),
        most_characters=asking.MOST_CHARACTERS,
        column_question=for_one_contract(answered.question),
        longest_name=LONGEST_NAME,
        earlier=recent,
        asked=asked,
        window=window,
        url=request.url,
    )


def _listed(matter: MatterFrame, questions: Sequence[Question]) -> list[Earlier]:
    permit, ids = matter.permit, [id for each in questions for id in each.documents[:1]]
    known = choices_if_reviewed(permit, Among.EVERYTHING, ids) if ids else None
    names = {id: c.name for c in (known.chosen if known else ()) for id in c.ids}
    return [
        Earlier(
            question=each,
            asker=user_by_id(permit.service, each.asked_by).name,
            scope=_scope(each.documents, names),
            may_delete=asking.may_delete(permit, each),
        )
        for each in questions
    ]


def _scope(ids: Sequence[str], names: dict[str, str]) -> str:
    if not ids:
        return "The whole room"
    if ids[0] not in names:
        return counted(len(ids), "contract")
    return names[ids[0]] + (f" and {len(ids) - 1:,} more" if ids[1:] else "")
