"""Finding words in a text whatever their case, accents, ligatures, quotation marks and spacing."""

import re
from bisect import bisect_right
from itertools import islice

from veridict.documents.model import Span
from veridict.service.board.rows import folded

_PLAIN = str.maketrans("‘“”„‐‑‒–—−", '\'"""------', "\u00ad\u200b\u200c\u200d\ufeff")


class Searchable:
    def __init__(self, text: str) -> None:
        folds = {letter: _fold(letter) for letter in set(text)}
        self._text = text.translate({ord(letter): fold for letter, fold in folds.items()})
        # From each of these places in the folded text on, the true offset is so much further.
        self._places, self._shifts = [0], [0]
        if uneven := "".join(letter for letter, fold in folds.items() if len(fold) != 1):
            for match in re.finditer(f"[{re.escape(uneven)}]", text):
                self._note(match.start(), len(folds[match[0]]))

    def find(self, query: str, most: int) -> list[Span]:
        if not (words := "".join(map(_fold, query)).split()):
            return []
        matches = re.finditer(r"\s+".join(map(re.escape, words)), self._text)
        return [self._span(*match.span()) for match in islice(matches, most)]

    def _note(self, offset: int, length: int) -> None:
        """The character at `offset` folds to `length` others."""
        place = offset - self._shifts[-1]
        for step in range(1, length):
            self._places.append(place + step)
            self._shifts.append(offset - place - step)
        if not length:
            self._places.append(place)
            self._shifts.append(offset + 1 - place)

    def _span(self, start: int, end: int) -> Span:
        return Span(self._offset(start), self._offset(end - 1) + 1)

    def _offset(self, place: int) -> int:
        return place + self._shifts[bisect_right(self._places, place) - 1]


def _fold(letter: str) -> str:
    return folded(letter).translate(_PLAIN)
