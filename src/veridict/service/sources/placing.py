"""From the boxes that a document keeps to its lines as they lie on a picture of the page."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from PIL import Image

from veridict.documents.layout.sheet import Rectangle, quarter_turns
from veridict.documents.model import Box
from veridict.service.sources.layer import Layer, Strip
from veridict.service.sources.words import place_words

_TELLING = 8
"""A line of so many characters is longer than it is high."""
_MOST_SKEW = 15.0
_MOST_POINTS = 20_000


@dataclass(frozen=True, slots=True)
class Printed:
    start: int
    text: str
    box: Box


def place(shown: Image.Image, lines: Sequence[Printed], is_scan: bool) -> tuple[Image.Image, Layer]:
    """The picture is turned so that its text is upright."""
    long = [line for line in lines if len(line.text) >= _TELLING]
    turns = max(range(4), key=lambda turns: _reads_well(_edges(long, shown, turns)))
    picture = shown.rotate(-90 * turns, expand=True) if turns else shown
    grey, edges = picture.convert("L"), _edges(lines, shown, turns)
    skew = _skew(grey, edges) if is_scan and lines else 0.0
    strips = []
    for line, box in zip(lines, edges, strict=True):
        ways = _strips(box, skew, len(line.text.strip()))
        tried = [(way, *place_words(grey, way, line.start, line.text)) for way in ways]
        strip, words, _ = min(tried, key=lambda each: each[2])
        strips.append(replace(strip, words=words))
    return picture, Layer(picture.width, picture.height, bool(turns), tuple(strips))


def _edges(lines: Sequence[Printed], shown: Image.Image, turns: int) -> list[Rectangle]:
    width, height = shown.size
    turn = quarter_turns(turns, width, height)
    boxes = (line.box for line in lines)
    return [
        turn.bounds(box.left * width, box.top * height, box.right * width, box.bottom * height)
        for box in boxes
    ]


def _reads_well(boxes: Sequence[Rectangle]) -> int:
    """Upright lines lie flat, and each comes below the last or, in a table, to the right of it."""
    flat = sum(right - left > bottom - top for left, top, right, bottom in boxes)
    onward = sum(
        two[0] >= one[2] or (two[1] > one[1] and two[2] > one[0]) for one, two in pairwise(boxes)
    )
    return 2 * flat + onward


def _skew(grey: Image.Image, edges: Sequence[Rectangle]) -> float:
    """In degrees clockwise: the slope along which the ink of the lines piles up most."""
    pixels = np.asarray(grey)
    inside = np.zeros(pixels.shape, dtype=bool)
    for box in edges:
        left, top, right, bottom = (max(0, round(edge)) for edge in box)
        inside[top:bottom, left:right] = True
    ys, xs = np.nonzero(inside & (pixels < 0.65 * np.median(pixels[::8, ::8])))
    if not len(ys):
        return 0.0
    some = np.random.default_rng(0).integers(len(ys), size=_MOST_POINTS)
    ys, xs = ys[some], xs[some]

    def piled(degrees: float) -> int:
        depths = np.rint((ys - xs * math.tan(math.radians(degrees))) / 2).astype(np.intp)
        counts = np.bincount(depths - depths.min())
        return int(counts @ counts)

    rough = max(np.linspace(-_MOST_SKEW, _MOST_SKEW, 121).tolist(), key=piled)
    return float(max(np.linspace(rough - 0.25, rough + 0.25, 21).tolist(), key=piled))


def _strips(box: Rectangle, skew: float, letters: int) -> list[Strip]:
    """The ways in which a line may lie that has this box around it."""
    left, top, right, bottom = box
    across, down = max(right - left, 1.0), max(bottom - top, 1.0)
    if letters >= _TELLING and down > across:
        return [Strip(left, bottom, down, across, -90), Strip(right, top, down, across, 90)]
    angle = math.radians(skew)
    cos, sin = math.cos(angle), math.sin(angle)
    width = (across * cos - down * abs(sin)) / math.cos(2 * angle)
    height = (down * cos - across * abs(sin)) / math.cos(2 * angle)
    # Typed text on a skewed scan is level, and its box has no room for the slope.
    if width < 1 or height < min(down / 2, width / max(letters, 1)):
        return [Strip(left, top, across, down, 0)]
    x = (left + right - width * cos + height * sin) / 2
    y = (top + bottom - width * sin - height * cos) / 2
    return [Strip(x, y, width, height, skew)]
