"""The governing law, as the facts reader finds it."""

from dataclasses import dataclass

from veridict.analysis.facts.law import choice_of_law
from veridict.analysis.terms.passage import Passage
from veridict.analysis.terms.record import Record


@dataclass(slots=True)
class GoverningLaw(Record):
    law: str | None = None
    forum: str | None = None
    arbitration: bool | None = None


def read_law(passage: Passage) -> GoverningLaw:
    choice = choice_of_law(passage.contract.document, passage.evidence)
    if choice is None:
        terms = GoverningLaw()
        terms.doubt_all()
        return terms
    terms = GoverningLaw(choice.law, choice.forum, choice.arbitration)
    terms.doubt("law", when=choice.in_doubt)
    passage.cite(*filter(None, (choice.law_span, choice.forum_span, choice.arbitration_span)))
    return terms
