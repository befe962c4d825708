"""Where each word of a printed line begins and ends, told from the gaps in its ink.

A document keeps a box only for each line. Ink serves for a scan and a typed page alike.
"""

import math
import re
from unicodedata import east_asian_width

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from veridict.reports.markup.quads import width_in_ems
from veridict.service.sources.layer import Strip, Word

Gaps = NDArray[np.float64]
"""A row for each, in order: its left and right, in heights of the line."""

_WORD = re.compile(r"\s*\S+\s*|\s+")
_BAND = (0.15, 0.78)
"""Of a line's height: clear of the line above, and of an underline."""
_BAND_WITH_BLANKS = (0.15, 1.0)
_SPACE = 0.23
_NARROWEST_GAP = 0.07
_WIDEST_TELLING_GAP = 0.6
_WORTH_OF_A_GAP = 8.0
_MOST_WORDS = 80
"""Print is too small to measure in a line of more."""


def place_words(
    grey: Image.Image, strip: Strip, start: int, text: str
) -> tuple[tuple[Word, ...], float]:
    """The words of a line whose text begins at `start`, and how badly they fit its ink."""
    found = list(_WORD.finditer(text))
    ems = np.array([_ems(match[0].strip() or " ") for match in found])
    length = strip.width / strip.height
    gaps, misfit = _guessed(ems, length), 0.0
    if 1 < len(found) <= _MOST_WORDS:
        seen = _seen(grey, strip, _BAND_WITH_BLANKS if "__" in text else _BAND)
        gaps, misfit = _chosen(seen, gaps, ems, length)
    edges = (np.r_[0, gaps.ravel(), length] * strip.height).round(1).reshape(-1, 2).tolist()
    words = (
        Word(start + match.start(), start + match.end(), left, right)
        for match, (left, right) in zip(found, edges, strict=False)
    )
    return tuple(words), misfit


def _ems(word: str) -> float:
    return width_in_ems(word) + sum(east_asian_width(letter) in "WF" for letter in word) / 2


def _guessed(ems: NDArray[np.float64], length: float) -> Gaps:
    scale = length / (ems.sum() + _SPACE * (len(ems) - 1))
    rights = np.cumsum(ems + _SPACE)[:-1] * scale
    return np.column_stack((rights - _SPACE * scale, rights))


def _seen(grey: Image.Image, strip: Strip, shares: tuple[float, float]) -> Gaps:
    angle = math.radians(strip.degrees)
    cos, sin = math.cos(angle), math.sin(angle)
    top, bottom = (share * strip.height for share in shares)
    size = math.ceil(strip.width), math.ceil(bottom - top)
    move = (cos, -sin, strip.x - top * sin, sin, cos, strip.y + top * cos)
    band = np.asarray(grey.transform(size, Image.Transform.AFFINE, move), dtype=np.int16)
    contrast = np.abs(band - np.median(band)).max(axis=0)
    is_clear = np.r_[False, contrast < 0.4 * np.percentile(contrast, 90), False]
    edges = np.flatnonzero(is_clear[1:] != is_clear[:-1]).reshape(-1, 2)
    gaps = edges[(edges[:, 0] > 0) & (edges[:, 1] < size[0])] / strip.height
    widths = gaps[:, 1] - gaps[:, 0]
    widest = np.argsort(-widths)[: min(3 * _MOST_WORDS, int((widths >= _NARROWEST_GAP).sum()))]
    return gaps[np.sort(widest)]


def _chosen(
    seen: Gaps, guessed: Gaps, ems: NDArray[np.float64], length: float
) -> tuple[Gaps, float]:
    """The wide gaps that leave each word about as long as its letters. Failing one, the guess."""
    widths = seen[:, 1] - seen[:, 0]
    spaces = np.sort(widths)[::-1][: len(guessed)].sum() + _SPACE * max(0, len(guessed) - len(seen))
    expected = ems * max(length - spaces, length / 4) / ems.sum()
    gaps = np.vstack((seen, guessed))
    worth = np.r_[_WORTH_OF_A_GAP * widths.clip(max=_WIDEST_TELLING_GAP), np.zeros(len(guessed))]
    between = gaps[:, :1] - gaps[:, 1]
    between[between <= 0] = np.inf
    costs, steps = np.abs(gaps[:, 0] - expected[0]) - worth, []
    for wanted in expected[1:-1]:
        through = costs + np.abs(between - wanted)
        steps.append(through.argmin(axis=1))
        costs = through.min(axis=1) - worth
    costs = costs + np.abs(length - gaps[:, 1] - expected[-1])
    path = [int(costs.argmin())]
    for step in reversed(steps):
        path.append(int(step[path[-1]]))
    return gaps[path[::-1]], float(costs.min())
