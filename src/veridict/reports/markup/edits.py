"""The difference between two sentences, in edits that a lawyer can read."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate

_TOKEN = re.compile(r"\s*(?:\(\d+%?\)|\w+(?:[-’'.,]\w+)*|\S)")
_FEWEST_KEPT_TOGETHER = 3
_LEAST_KEPT = 0.2


@dataclass(frozen=True, slots=True)
class Edit:
    """Replaces a stretch of the old text. A space belongs to the word after it."""

    start: int
    end: int
    text: str


def edits_between(old: str, new: str) -> list[Edit]:
    """Word by word, but with no stray words left standing between two changes."""
    if new.startswith(old):
        return [Edit(len(old), len(old), new[len(old) :])] if new != old else []
    if old.endswith(".") and new.endswith("."):
        old, new = old[:-1], new[:-1]
    a, b = _TOKEN.findall(old), _TOKEN.findall(new)
    kept = [
        (i, j, size)
        for i, j, size in SequenceMatcher(None, a, b, autojunk=False).get_matching_blocks()
        if size >= _FEWEST_KEPT_TOGETHER or i == j == 0 or (i + size, j + size) == (len(a), len(b))
    ]
    if sum(size for _, _, size in kept) < _LEAST_KEPT * len(a):
        return [Edit(0, len(old), new)]
    offsets, edits, x, y = [0, *accumulate(map(len, a))], [], 0, 0
    for i, j, size in kept:
        if (x, y) != (i, j):
            edits.append(Edit(offsets[x], offsets[i], "".join(b[y:j])))
        x, y = i + size, j + size
    return edits
