"""When a quote counts as citing the words that a lawyer labelled."""

import re
import unicodedata
from dataclasses import dataclass

from veridict.analysis.jury.quotes import FEWEST_WORDS, MOST_WORDS


@dataclass(frozen=True, slots=True)
class Wording:
    """A text as its runs of three words, so that spacing, case and punctuation do not matter."""

    length: int
    trigrams: frozenset[tuple[str, ...]]

    @classmethod
    def of(cls, text: str) -> "Wording":
        words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).lower())
        runs = (tuple(words[i : i + 3]) for i in range(max(1, len(words) - 2)))
        return cls(len(words), frozenset(runs))

    def cites(self, labelled: "Wording") -> bool:
        """Half of the shorter text is in the other, and this is neither a fragment nor a page."""
        too_short = self.length < min(FEWEST_WORDS, labelled.length)
        too_long = self.length > max(MOST_WORDS, 2 * labelled.length)
        shorter = min(len(self.trigrams), len(labelled.trigrams))
        return not (too_short or too_long) and len(self.trigrams & labelled.trigrams) >= shorter / 2
