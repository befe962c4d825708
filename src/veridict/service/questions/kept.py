"""A matter's questions and their answers, sealed."""

import secrets
import time
from datetime import datetime

from veridict.answers.holodata import Answer
from veridict.results.cells import Record
from veridict.service.access.spelling import is_id
from veridict.store.matter import Matter
from veridict.store.memos import Memo
from veridict.store.shape import Shape

_FOLDER = "questions"


class Question(Record):
    id: str
    question: str
    documents: tuple[str, ...]
    """The ids of those that it was put to. Empty for all."""
    asked_by: str
    asked_at: datetime
    revision: str
    """Of the review that answered. A later one might answer otherwise."""
    quoted_documents: tuple[str, ...]
    withdrawn: bool = False
    """True once a document that the answer quoted has been removed. The answer is then erased."""


class Answered(Question):
    answer: Answer | None
    """Null if it was withdrawn."""
    notices: tuple[str, ...] = ()
    """What was sent to language models, and what stopped them."""


_QUESTION, _ANSWERED = Shape(Question), Shape(Answered, compressed=True)


class Questions:
    """The question is kept apart from its answer as well, so that a list opens no answer."""

    def __init__(self, matter: Matter) -> None:
        self._memos = matter.memos

    @staticmethod
    def new_id() -> str:
        """Ids sort by age."""
        return f"{time.time_ns():016x}{secrets.token_hex(8)}"

    def ids(self) -> list[str]:
        """Newest first."""
        return sorted(self._memos.names(_FOLDER), reverse=True)

    def put(self, answered: Answered) -> None:
        question = Question(**{name: getattr(answered, name) for name in Question.model_fields})
        self._memos.put(Memo(f"{_FOLDER}/{answered.id}/answer", _ANSWERED), answered)
        self._memos.put(Memo(f"{_FOLDER}/{answered.id}/question", _QUESTION), question)

    def question(self, id: str) -> Question | None:
        return self._memos.get(Memo(f"{_FOLDER}/{id}/question", _QUESTION))

    def answered(self, id: str) -> Answered | None:
        if not is_id(id):
            return None
        return self._memos.get(Memo(f"{_FOLDER}/{id}/answer", _ANSWERED))

    def delete(self, id: str) -> None:
        self._memos.delete(f"{_FOLDER}/{id}")
