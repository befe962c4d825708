"""Which of a contract's defined terms a clause uses."""

import re
from collections import defaultdict
from collections.abc import Iterable

from veridict.clauses.model import Definition

_CAPITALISED = re.compile(r"\b[A-Z]\w*")
_WHOLE = re.compile(r"s?\b")


class TermsUsed:
    """Looks terms up by their first word, so that the time does not grow with their number."""

    def __init__(self, definitions: Iterable[Definition]) -> None:
        self._by_first_word: defaultdict[str, list[str]] = defaultdict(list)
        for term in sorted({d.term for d in definitions}, key=lambda term: (-len(term), term)):
            if first := _CAPITALISED.match(term):
                self._by_first_word[first[0].removesuffix("s")].append(term)

    def within(self, text: str) -> tuple[str, ...]:
        used: dict[str, None] = {}
        passed = 0
        for word in _CAPITALISED.finditer(text):
            for term in self._by_first_word.get(word[0].removesuffix("s"), ()):
                start, end = word.start(), word.start() + len(term)
                if start >= passed and text.startswith(term, start) and _WHOLE.match(text, end):
                    used[term], passed = None, end
        return tuple(used)
