"""An answer goes when a document that it quotes does. The question stays, and says so."""

from collections.abc import Set
from typing import TypeVar

from veridict.service.questions.kept import Answered, Question, Questions
from veridict.store.matter import Matter

Q = TypeVar("Q", bound=Question)


def documents_in(matter: Matter) -> frozenset[str]:
    return frozenset(file.document_id for file in matter.room() if file.document_id)


def as_shown(question: Q, in_room: Set[str]) -> Q:
    """Withdrawn as soon as the document leaves, though a legal hold may put off the erasing."""
    if in_room >= set(question.quoted_documents):
        return question
    erased = {"answer": None} if isinstance(question, Answered) else {}
    return question.model_copy(update={"withdrawn": True, **erased})


def erase_withdrawn(matter: Matter) -> None:
    questions, in_room = Questions(matter), documents_in(matter)
    for question in filter(None, map(questions.question, questions.ids())):
        is_due = not question.withdrawn and as_shown(question, in_room).withdrawn
        if is_due and (answered := questions.answered(question.id)):
            questions.put(as_shown(answered, in_room))
