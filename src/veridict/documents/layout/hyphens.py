"""Whether a hyphen at the end of a line belongs to the word."""

import re
from collections.abc import Iterable
from functools import cached_property

from veridict.documents.layout.wording import SOFT_HYPHEN

_LAST_WORD = re.compile(r"[^\W\d_]+(?=.$)")
_FIRST_WORD = re.compile(r"[^\W\d_]+")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_OPENS_COMPOUND = re.compile(
    "non|self|third|cross|co|anti|then|post|semi|multi|royalty|twenty|thirty|forty|fifty|sixty"
    "|seventy|eighty|ninety|one|two|three|wholly|fully|first|well|all|long|short|e"
)
_ENDING = re.compile(
    r"(?:[a-z]{0,3}(?:tions?|sions?|ments?|ings?|ances?|ences?|ity|ities|tial|tive|ly|ness)"
    r"|[a-z]?(?:ed|ers?|ors?|ees?|able|ible|ant|ent|al|ate[sd]?|ies|ous|ure|ive)|less|ty|ties)"
)


class Hyphenation:
    """Goes by how the same document spells the word elsewhere."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = lines

    def join(self, line: str, following: str) -> str:
        """The line, with the ending that joins it to the one that follows."""
        if line[-1] not in ("-", SOFT_HYPHEN) or len(line) < 2 or line[-2] in " -":
            return line + " "
        stem = line[:-1]
        head, tail = _LAST_WORD.search(line[-40:]), _FIRST_WORD.match(following)
        if not head or not tail or (tail[0][0].isupper() and not head[0].isupper()):
            return stem + "-"
        if tail[0] in ("and", "or") and following[len(tail[0]) :][:1] == " ":
            whole = (head[0] + tail[0]).lower() in self._words
            return stem if whole else stem + "- "
        in_compound = stem.removesuffix(head[0]).endswith("-")
        return (
            stem + "-" if self._is_compound(head[0].lower(), tail[0].lower(), in_compound) else stem
        )

    def _is_compound(self, head: str, tail: str, in_compound: bool) -> bool:
        if f"{head}-{tail}" in self._words:
            return True
        if head + tail in self._words or _ENDING.fullmatch(tail):
            return False
        both_are_words = len(head) > 2 and head in self._words and tail in self._words
        return both_are_words or in_compound or bool(_OPENS_COMPOUND.fullmatch(head))

    @cached_property
    def _words(self) -> frozenset[str]:
        """The document's words, less the halves of those broken at a line's end."""
        tokens: set[str] = set()
        broken = False
        for line in self._lines:
            words = line.lower().split()[broken:]
            broken = line[-1] in ("-", SOFT_HYPHEN)
            tokens.update(words[:-1] if broken else words)
        return frozenset(_WORD.findall(" ".join(tokens)))
