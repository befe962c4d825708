"""Which words are underlined or stand behind a table's rule."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from veridict.documents.layout.sheet import Rectangle
from veridict.documents.pdf.frame import Boxes

Mask = NDArray[np.bool_]
_BATCH = 64


def _batches(shapes: Sequence[Rectangle]) -> Iterator[Boxes]:
    """Four columns of edges that broadcast against a row of words, a bounded number at a time."""
    for start in range(0, len(shapes), _BATCH):
        yield np.array(shapes[start : start + _BATCH]).T[:, :, np.newaxis]


def underlined(words: Boxes, rules: Sequence[Rectangle]) -> Mask:
    """A table's border is no underline: it runs on past the words above it."""
    left, top, right, bottom = words.T
    found = np.zeros(len(words), dtype=bool)
    height, middle = bottom - top, (left + right) / 2
    for start, upper, end, lower in _batches(rules):
        depth = (upper + lower) / 2 - top
        under = (
            (depth > 0.74 * height) & (depth < 1.15 * height) & (start < middle) & (middle < end)
        )
        covered = (under * (right - left + 0.6 * height)).sum(axis=1, keepdims=True)
        found |= (under & (covered > 0.85 * (end - start))).any(axis=0)
    return found


def fenced(words: Boxes, fences: Sequence[Rectangle]) -> Mask:
    """Words that an upright rule parts from the word drawn before, or that begin just after one."""
    left, top, right, bottom = words.T
    found = np.zeros(len(words), dtype=bool)
    middle, reach = (top + bottom) / 2, left - (bottom - top)
    previous = np.concatenate(([np.inf], right[:-1]))
    reach = np.where(previous <= left, previous, reach)
    for start, upper, end, lower in _batches(fences):
        x = (start + end) / 2
        found |= ((reach <= x) & (x <= left + 1) & (upper < middle) & (middle < lower)).any(axis=0)
    return found
