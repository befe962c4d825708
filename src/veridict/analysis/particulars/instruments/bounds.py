"""Where the name of an instrument begins and ends in running text."""

import re

from veridict.analysis.particulars.instruments.titles import NUMBER, read_name
from veridict.analysis.particulars.instruments.wording import NOUN
from veridict.documents.model import Span

_LEAD, _TAIL, _MOST_WORDS = 220, 420, 9
_WORD_BEFORE = re.compile(r"(?<!\S)\(?([\w&][\w&'’/-]*)[ ]$")
_DETERMINERS = frozenset(("the", "a", "an", "that", "certain", "our", "your", "their", "its", "my"))
_NO_TITLE_WORD = re.compile(
    r"""this|these|to|by|under|in|into|with|on|or|for|from|as|is|are|was|be|any|each|such|all|no
    |not|said|between|re|whereas|dated|inc|llc|ltd|limited|plc|gmbh|\d+|\w+['’]s|shall|will|may
    |other|amends|hereby|which|per|further|we|you|if""",
    re.IGNORECASE | re.VERBOSE,
)
_RUNS_ON = re.compile(r"(?:(?<=cen[cs]e),)?[ ](?:(?:[A-Z][\w/-]*,?|and|&|of)[ ]){0,7}")
_NEW_NAME = re.compile(r"(?i)\b(?:to|the|this|by|between|under|is|dated|for)\b")
_SENTENCE_END = re.compile(
    r"(?<!\b[A-Z])(?<!\bNo)(?<!\b(?i:inc|ltd|ref|nos))(?<!\bCo)(?<!Corp)\.\s+(?=[A-Z(\d])|;|\n"
)


def name_start(text: str, noun: int, floor: int) -> tuple[int, str]:
    """Small words belong to a name only when a word such as "the" shows where it begins."""
    start = capitals = noun
    for _ in range(_MOST_WORDS):
        before = _WORD_BEFORE.search(text, max(floor, start - 40), start)
        word = before[1].lower() if before else ""
        if word in _DETERMINERS or word in ("this", "these"):
            if text[max(0, start - 12) : start].lower() == "this is the ":
                return start, "this"
            linked = text[start:capitals].split()
            return (capitals, "") if len(linked) > 4 or "of" in linked[-1:] else (start, word)
        if before is None or _NO_TITLE_WORD.fullmatch(word):
            return capitals, word if capitals == start else ""
        if capitals == start or text[start:capitals] in ("and ", "of ", "& "):
            capitals = capitals if before[1].islower() or word == "&" else before.start(1)
        start = before.start(1)
    return capitals, ""


def name_end(text: str, end: int) -> int:
    """Takes in the later nouns of a name such as "Licence and Support Agreement"."""
    for _ in range(_MOST_WORDS):
        words = _RUNS_ON.match(text, end)
        noun = NOUN.search(text, end, words.end() + 40) if words else None
        if not (words and noun) or noun.start() > words.end():
            break
        if _NEW_NAME.search(text, end, noun.start()) or _ends_name(text, end, noun):
            break
        end = noun.end()
    number = NUMBER.match(text, end)
    numbered = number and read_name(text[max(0, end - 30) : number.end()]).number
    return number.end() if number and numbered else end


def _ends_name(text: str, end: int, noun: re.Match[str]) -> bool:
    first = text[max(0, end - 9) : end].lower()
    between = text[end : noun.start()].lower()
    return first.endswith(("agreement", "amendment")) and between.startswith((" and", " of"))


def sentence_of(text: str, span: Span) -> Span:
    floor = max(0, span.start - _LEAD)
    ends = [end.end() for end in _SENTENCE_END.finditer(text, floor, span.start + 1)]
    start = max((end for end in ends if end <= span.start), default=floor)
    end = _SENTENCE_END.search(text, span.end, span.end + _TAIL)
    return Span(start, end.start() if end else min(len(text), span.end + _TAIL))
