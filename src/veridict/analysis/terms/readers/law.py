"""The governing law, as the facts reader finds it, checked against the jury's evidence."""

import re
from dataclasses import dataclass

from veridict.analysis.facts.law import choice_of_law
from veridict.analysis.facts.places import find_places
from veridict.analysis.terms.passage import Passage
from veridict.analysis.terms.record import Record

_LAW = re.compile(r"\blaws?\b", re.IGNORECASE)
_FORUM = re.compile(r"\b(?:courts?|venue|tribunals?|arbitra\w+|judges?|sue|suit)\b", re.IGNORECASE)
_NEAR = 60


@dataclass(slots=True)
class GoverningLaw(Record):
    law: str | None = None
    forum: str | None = None
    arbitration: bool = False


def read_law(passage: Passage) -> GoverningLaw:
    terms = GoverningLaw()
    if choice := choice_of_law(passage.contract.document, passage.evidence):
        terms = GoverningLaw(choice.law, choice.forum, choice.arbitration)
        passage.cite(*filter(None, (choice.law_span, choice.forum_span, choice.arbitration_span)))
    else:
        terms.law = _place_near(passage, _LAW)
    terms.doubt("law", when=choice is None or choice.in_doubt)
    if terms.forum is None:
        terms.forum = _place_near(passage, _FORUM, only_after=True)
        terms.doubt("forum", when=terms.forum)
    if not terms.arbitration and any(_arbitrates(s.text) for s in passage.close):
        terms.arbitration = True
        terms.doubt("arbitration")
    return terms


def _arbitrates(text: str) -> bool:
    before, word, _ = text.partition("arbitra")
    return bool(word) and not re.search(r"\b(?:no|not|never|neither)\b[\w ]{0,30}$", before)


def _place_near(passage: Passage, word: re.Pattern[str], only_after: bool = False) -> str | None:
    """The place named closest to a word in the clause: a best reading, for a lawyer to confirm."""
    text = passage.contract.document.text
    distances = [
        (max(mention.span.start - cue.end(), cue.start() - mention.span.end), mention.place.name)
        for sentence in passage.close
        for cue in word.finditer(text, sentence.span.start, sentence.span.end)
        for mention in find_places(text, sentence.span)
        if not only_after or mention.span.end + 1 >= cue.start()
    ]
    distance, place = min(distances, default=(_NEAR, None))
    return place if distance < _NEAR else None
