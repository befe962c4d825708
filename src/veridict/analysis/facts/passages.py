"""Finds the few passages that state a fact, without reading the whole contract closely."""

import re
from collections.abc import Iterator

from veridict.clauses.sentences import sentences
from veridict.documents.model import Span

_REACH = 700
_CASES = (str.lower, str.capitalize, str.title, str.upper)
_BROKEN_OFF = re.compile(r"(?:\b[a-z]+|,|\b(?:OF|THE|AND|WITH|BY|IN|TO|NEW))\n|\n(?=[a-z]{2})")


def occurrences(text: str, *words: str) -> list[int]:
    """Where any of the words stands, in lower case, title case or capitals.

    Plain string searches are many times quicker than a pattern that ignores case.
    """
    found = set()
    for form in {case(word) for word in words for case in _CASES}:
        offset = text.find(form)
        while offset >= 0:
            found.add(offset)
            offset = text.find(form, offset + len(form))
    return sorted(found)


def sentence_at(text: str, offset: int) -> Span:
    """The sentence around an offset, or as much of a very long one as is near."""
    limit = min(len(text), offset + _REACH)
    paragraph = Span(paragraph_start(text, offset), next(_breaks(text, offset, limit), limit))
    return next((s for s in sentences(text, paragraph) if offset < s.end), Span(offset, offset))


def paragraph_start(text: str, offset: int) -> int:
    floor = max(0, offset - _REACH)
    return max(_breaks(text, floor, offset), default=floor - 1) + 1


def before(text: str, offset: int, reach: int, floor: int = 0) -> str:
    return text[max(floor, offset - reach) : offset]


def _breaks(text: str, start: int, end: int) -> Iterator[int]:
    """Line breaks, but for those that a reader left in the middle of a sentence."""
    offset = text.find("\n", start, end)
    while offset >= 0:
        broken = _BROKEN_OFF.finditer(text, max(0, offset - 15), offset + 3)
        if not any(match.end() == offset + 1 for match in broken):
            yield offset
        offset = text.find("\n", offset + 1, end)
