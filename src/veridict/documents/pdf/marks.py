"""Which words a page's lines and shapes touch, and how."""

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
    found = np.zeros(len(words), dtype=bool)
    if not rules:
        return found
    left, top, right, bottom = words.T
    height, middle = bottom - top, (left + right) / 2
    for start, upper, end, lower in _batches(rules):
        depth = (upper + lower) / 2 - top
        under = (
            (depth > 0.74 * height) & (depth < 1.15 * height) & (start < middle) & (middle < end)
        )
        if under.any():
            found |= (under & _spans(under, words, start, end)).any(axis=0)
    return found


def fenced(words: Boxes, fences: Sequence[Rectangle]) -> Mask:
    """Words that an upright rule parts from the word drawn before."""
    found = np.zeros(len(words), dtype=bool)
    if not fences:
        return found
    left, top, right, bottom = words.T
    middle, previous = (top + bottom) / 2, np.roll(right, 1)
    for start, upper, end, lower in _batches(fences):
        between = (previous <= end) & (start <= left + 1)
        found |= (between & (upper < middle) & (middle < lower)).any(axis=0)
    return found


def touched(words: Boxes, shapes: Sequence[Rectangle]) -> Mask:
    """Words whose middle height runs through any of the shapes."""
    found = np.zeros(len(words), dtype=bool)
    if not shapes:
        return found
    left, top, right, bottom = words.T
    middle = (top + bottom) / 2
    for start, upper, end, lower in _batches(shapes):
        found |= ((start < right) & (left < end) & (upper < middle) & (middle < lower)).any(axis=0)
    return found


def crossed(words: Boxes, rules: Sequence[Rectangle]) -> Iterator[tuple[int, Rectangle]]:
    """Each word with a rule through it that is no longer than the words it runs through."""
    left, top, right, bottom = words.T
    height = bottom - top
    for batch, (start, upper, end, lower) in enumerate(_batches(rules)):
        depth = (upper + lower) / 2 - top
        through = (depth > 0.3 * height) & (depth < 0.75 * height) & (start < right) & (left < end)
        if through.any():
            through &= _spans(through, words, start, end)
            for rule, word in np.argwhere(through).tolist():
                yield word, rules[batch * _BATCH + rule]


def _spans(chosen: Mask, words: Boxes, start: Boxes, end: Boxes) -> Mask:
    """For each rule, whether its chosen words take up its length."""
    left, top, right, bottom = words.T
    covered = (chosen * (right - left + 0.7 * (bottom - top))).sum(axis=1, keepdims=True)
    return np.asarray(covered > 0.85 * (end - start))
