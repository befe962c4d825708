"""Where a term or a reference is used, and how much hangs on it there."""

import re
from bisect import bisect_right
from operator import attrgetter

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.records import Severity
from veridict.analysis.provisions import provisions
from veridict.clauses.references import is_supplement
from veridict.documents.model import Span

_LONGEST = 600
_REACH = 200
_OPENING = 4000
_AMENDS = re.compile(
    r"\b[Tt]his (?:[A-Z][a-z]+ )?(?:Amendment|Addendum)\b(?! and Restate)|is an amendment to"
)


def rests_on_another(case: Case) -> bool:
    """Whether its terms and section numbers may be those of an agreement that it amends."""
    return is_supplement(case.text) or bool(_AMENDS.search(case.text, 0, _OPENING))


def sentence_around(case: Case, words: Span) -> Span:
    """The sentence that holds the words, or of a very long one the part around them."""
    own = case.sentences(case.outline.clause_at(words.start))
    place = bisect_right(own, words.start, key=attrgetter("start")) - 1
    if place < 0 or not own[place].contains(words):
        return words
    sentence = own[place]
    if sentence.end - sentence.start <= _LONGEST:
        return sentence
    start = case.text.rfind(" ", sentence.start, max(sentence.start, words.start - _REACH))
    end = case.text.find(" ", words.end + _REACH, sentence.end)
    return Span(max(sentence.start, start + 1), sentence.end if end < 0 else end)


def severity_at(case: Case, offset: int) -> Severity:
    """High in a provision that moves deals."""
    found = case.provisions_in(case.outline.clause_at(offset))
    return Severity.HIGH if any(provisions()[key].critical for key in found) else Severity.MEDIUM
