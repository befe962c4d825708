"""Makes a concluded review ready for questions."""

from veridict.jobs.asking.catalogue import Cataloguer
from veridict.results.review import Review
from veridict.service.questions.kept import Questions, documents_in
from veridict.store.matter import Matter
from veridict.store.memos import Memo
from veridict.store.shape import Shape

_ASKABLE = Memo("askable", Shape(frozenset[str], compressed=True))


def prepare(matter: Matter, review: Review, revision: str) -> None:
    """Indexes the documents that are new, and erases what was answered from those that left."""
    cataloguer = Cataloguer(matter, lambda: review, must_keep=True)
    cataloguer.update_index(cataloguer.renew(revision).items)
    before, in_room = matter.memos.get(_ASKABLE) or frozenset(), frozenset(documents_in(matter))
    if before - in_room:
        questions = Questions(matter)
        for question in filter(None, map(questions.question, questions.ids())):
            questions.checked(question, in_room)
    if before != in_room:
        matter.memos.put(_ASKABLE, in_room)
