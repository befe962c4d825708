"""Asking a matter a question, and finding the answer again."""

from collections.abc import Sequence

from veridict.answers.collection import Collection
from veridict.answers.holodata import Answer
from veridict.errors import InputError, WorkspaceBusy
from veridict.jobs.writers import open_writer
from veridict.service.access.permits import Permit
from veridict.service.masking import model_settings
from veridict.service.questions.collections import collection_for
from veridict.service.questions.embeddings import embedder_of
from veridict.service.questions.kept import Answered, Question, Questions
from veridict.service.questions.turns import Turns
from veridict.service.questions.withdrawing import as_shown, documents_in
from veridict.service.refusals import Forbidden, NotFound, NotReady
from veridict.service.results.current import conclusion_of, fresh_conclusion
from veridict.store.firm.members import Role
from veridict.store.firm.moments import now

MOST_CHARACTERS = 2_000


def ask(permit: Permit, text: str, documents: Sequence[str] = ()) -> Answered:
    """An agreement among `documents` brings its amendments. With none, all are asked."""
    permit.require(Role.REVIEWER)
    text = text.encode(errors="replace").decode().strip()
    if not any(map(str.isalnum, text)) or len(text) > MOST_CHARACTERS:
        raise InputError(f"Put the question in words, in at most {MOST_CHARACTERS:,} characters.")
    notices: list[str] = []
    with permit.service.part(Turns).take():
        conclusion = fresh_conclusion(permit)
        try:
            collection = collection_for(permit, conclusion, documents)
            answer = _answer(permit, collection, text, notices)
        except WorkspaceBusy:
            raise _changing() from None
    answered = Answered(
        id=Questions.new_id(),
        question=text,
        documents=tuple(dict.fromkeys(documents)),
        asked_by=permit.user.id,
        asked_at=now(),
        revision=conclusion.revision,
        quoted_documents=_quoted(answer, collection),
        answer=answer,
        notices=tuple(notices),
    )
    questions = Questions(permit.matter)
    questions.put(answered)
    # After it is kept, or a document that left meanwhile would find no answer to take with it.
    if as_shown(answered, documents_in(permit.matter)).withdrawn:
        questions.delete(answered.id)
        raise _changing()
    return answered


def list_questions(permit: Permit, offset: int, limit: int) -> tuple[list[Question], int]:
    """Newest first, and how many there are in all."""
    questions, in_room = Questions(permit.matter), documents_in(permit.matter)
    ids = questions.ids()
    found = filter(None, map(questions.question, ids[offset : offset + limit]))
    return [as_shown(question, in_room) for question in found], len(ids)


def answer_to(permit: Permit, question_id: str) -> Answered:
    if (answered := Questions(permit.matter).answered(question_id)) is None:
        raise NotFound("There is no such question.")
    return as_shown(answered, documents_in(permit.matter))


def quoted_ids(permit: Permit, question: Question) -> dict[str, str]:
    """By path, the documents that its answer quotes."""
    quoted, room = set(question.quoted_documents), permit.matter.room()
    return {f.path: f.document_id for f in room if f.document_id and f.document_id in quoted}


def is_current(permit: Permit, question: Question) -> bool:
    """Whether the review that answered is still the latest."""
    conclusion = conclusion_of(permit.service, permit.matter)
    return conclusion is not None and conclusion.revision == question.revision


def may_delete(permit: Permit, question: Question) -> bool:
    is_own = question.asked_by == permit.user.id and permit.role.covers(Role.REVIEWER)
    return is_own or permit.role.covers(Role.OWNER)


def delete_question(permit: Permit, question_id: str) -> None:
    permit.require(Role.REVIEWER)
    answered = answer_to(permit, question_id)
    if not may_delete(permit, answered):
        raise Forbidden("Only whoever asked a question, or an owner, may delete it.")
    permit.require_no_hold()
    Questions(permit.matter).delete(answered.id)


def _answer(permit: Permit, collection: Collection, text: str, notices: list[str]) -> Answer:
    from veridict.answers.pipeline import Answerer

    settings, embedder = model_settings(permit.service), embedder_of(permit.service)
    with open_writer(settings, permit.matter.ledger, notices.append) as writer:
        return Answerer(collection, embedder, writer).answer(text)


def _quoted(answer: Answer, collection: Collection) -> tuple[str, ...]:
    rows = answer.survey.rows if answer.survey else ()
    places = (
        *answer.evidence,
        *(quote for conflict in answer.contradictions for quote in conflict.statements),
        *(quote for row in rows for quote in row.evidence),
    )
    paths = {
        *(place.path for place in places),
        *(row.path for row in rows),
        *(figure.path for figure in answer.numerical_metadata),
        *(reference.path for reference in answer.cross_references),
    }
    return tuple(entry.id for entry in collection.entries if entry.path in paths)


def _changing() -> NotReady:
    return NotReady("The matter's documents are being changed. Ask again when that has finished.")
