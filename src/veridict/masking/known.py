"""Personal data that one place marks, found again where nothing does."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from veridict.masking.items import Item, Kind, item_at
from veridict.masking.people import is_of_an_organisation, with_surname

Words = tuple[str, ...]

_WORD = re.compile(r"[^\W_]+")
_MOST_WORDS = 20
_WIDEST_GAP = 4
_SHORTEST_PIECE = 5


@dataclass(frozen=True, slots=True)
class _Word:
    plain: str
    start: int
    end: int


class Known:
    """Case and punctuation do not matter, so "Jane Doe" is found in "jane_doe.pdf"."""

    def __init__(self, items: Iterable[Item] = ()) -> None:
        self.kinds: dict[Words, Kind] = {}
        """In the order of learning."""
        self._openings: dict[Words, Kind] = {}
        self._endings: dict[Words, Kind] = {}
        self.learn(items)

    def learn(self, items: Iterable[Item]) -> None:
        for item in items:
            words = words_of(item.words)[:_MOST_WORDS]
            if item.kind is not Kind.PERSON or words[1:]:
                self._add(words, item.kind)
            if item.kind is Kind.PERSON and words[2:]:
                self._add((words[0], words[-1]), item.kind)
            for name in item.short:
                self._add(words_of(name), item.kind)

    def find(self, text: str) -> Iterator[Item]:
        words = _words(text) if self.kinds else []
        for first, word in enumerate(words):
            if (word.plain,) in self._openings:
                yield from self._longest(text, words[first : first + _MOST_WORDS])

    def cut_at_edges(self, text: str) -> Iterator[Item]:
        """What a quote has of an item that it starts or stops in the middle of."""
        words = _words(text) if self.kinds else []
        for count in range(1, min(len(words), _MOST_WORDS) + 1):
            for piece, pieces in ((words[:count], self._endings), (words[-count:], self._openings)):
                kind = pieces.get(tuple(word.plain for word in piece))
                start, end = piece[0].start, piece[-1].end
                if kind and count > 1 and end - start >= _SHORTEST_PIECE:
                    yield item_at(kind, text, start, end)

    def _add(self, words: Words, kind: Kind) -> None:
        self.kinds.setdefault(words, kind)
        for count in range(1, len(words) + 1):
            self._openings[words[:count]] = self._endings[words[-count:]] = kind

    def _longest(self, text: str, words: list[_Word]) -> Iterator[Item]:
        so_far: Words = ()
        start = end = words[0].start
        found = None
        for word in words:
            so_far += (word.plain,)
            if so_far not in self._openings or word.start - end > _WIDEST_GAP:
                break
            end = word.end
            if kind := self.kinds.get(so_far):
                found = item_at(kind, text, start, end)
        if found and (found.kind is not Kind.PERSON or _is_still_a_person(found, text)):
            is_short = found.kind is Kind.PERSON and found.words.isalpha()
            yield with_surname(text, found) if is_short else found


def words_of(text: str) -> Words:
    return tuple(word.casefold() for word in _WORD.findall(text))


def _words(text: str) -> list[_Word]:
    return [_Word(word[0].casefold(), *word.span()) for word in _WORD.finditer(text)]


def _is_still_a_person(item: Item, text: str) -> bool:
    is_common = item.words.isalpha() and item.words.islower()
    return not (is_common or is_of_an_organisation(text, item.span.start, item.span.end))
