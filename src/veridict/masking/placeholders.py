"""Stand-ins for personal data that can be put back exactly."""

import re
from collections import Counter
from collections.abc import Sequence

from veridict.masking.finding import find_personal
from veridict.masking.items import Item, Kind, merged
from veridict.masking.known import Known, Words, words_of

_KINDS = "|".join(kind.name for kind in Kind)
_PLACEHOLDER = re.compile(rf"\[(?:{_KINDS})_[\d_]+\]|\b(?:{_KINDS})_[\d_]+\b")


class Placeholders:
    """For texts that are sent together. A thing that is `known` has one number in all sendings.

    Another spelling of it has the same number and one more, as [PERSON_1] and [PERSON_1_2] do.
    """

    def __init__(self, texts: Sequence[str], known: Known) -> None:
        self._numbers: dict[Words, str] = {}
        self._counts: Counter[str] = Counter()
        self._names: dict[str, str] = {}
        self._originals: dict[str, str] = {}
        self._taken = {name.strip("[]") for text in texts for name in _PLACEHOLDER.findall(text)}
        for words, kind in known.kinds.items():
            self._number(words, kind)
        found = [find_personal(text, known) for text in texts]
        here = Known(item for items in found for item in items)
        self.texts = tuple(
            self._masked(text, [*items, *here.find(text), *known.cut_at_edges(text)])
            for text, items in zip(texts, found, strict=True)
        )

    def restore(self, text: str) -> str:
        """A model may have dropped the brackets."""
        return _PLACEHOLDER.sub(
            lambda name: self._originals.get(name[0].strip("[]"), name[0]), text
        )

    def _masked(self, text: str, items: Sequence[Item]) -> str:
        pieces, at = [], 0
        for item in merged(items, text):
            pieces += [text[at : item.span.start], f"[{self._name(item)}]"]
            at = item.span.end
        return "".join([*pieces, text[at:]])

    def _number(self, words: Words, kind: Kind) -> str:
        if words not in self._numbers:
            self._counts[kind.name] += 1
            self._numbers[words] = f"{kind.name}_{self._counts[kind.name]}"
        return self._numbers[words]

    def _name(self, item: Item) -> str:
        while item.words not in self._names:
            number = self._number(words_of(item.words), item.kind)
            self._counts[number] += 1
            name = number if self._counts[number] == 1 else f"{number}_{self._counts[number]}"
            if name not in self._taken:
                self._names[item.words], self._originals[name] = name, item.words
        return self._names[item.words]
