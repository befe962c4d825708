"""Text that is in the file but is not, or is no longer, on the page for a reader."""

from collections.abc import Iterator, Sequence

import numpy as np

from veridict.documents.layout.sheet import Rectangle
from veridict.documents.pdf import marks
from veridict.documents.pdf.frame import Frame
from veridict.documents.pdf.rendering import Rendering
from veridict.documents.pdf.text_layer import TextLayer, Words

_DARK = 115
_EVEN = 28
"""Letters that can be made out differ from their ground by more shades of grey than this."""
_FEWEST_PIXELS = 12
"""A word that is smaller than this could be dark all over with nothing on top of it."""
_STRIKE_HEIGHTS = (0.14, 0.5)
"""In ems above the baseline."""


class Deletions:
    """Finds such characters, by their indexes. Only the few words in doubt are looked into."""

    def __init__(self, layer: TextLayer, words: Words, frame: Frame) -> None:
        self._layer = layer
        self._words = words
        self._frame = frame

    def within(self, boxes: Sequence[Rectangle]) -> list[int]:
        return [
            index
            for word in np.flatnonzero(marks.touched(self._words.boxes, boxes)).tolist()
            for index, (left, top, right, bottom) in self._characters(word)
            if _is_in_any((left + right) / 2, (top + bottom) / 2, boxes)
        ]

    def hidden(self, covers: Sequence[Rectangle], rendering: Rendering) -> list[int]:
        """Those that show as nothing but dark, however that came about.

        Asking the pixels tells a box over text from white type on a dark ground.
        """
        found: list[int] = []
        for word in np.flatnonzero(marks.touched(self._words.boxes, covers)).tolist():
            shown = rendering.under(_core(self._words.boxes[word].tolist()))
            if shown.size < _FEWEST_PIXELS or np.count_nonzero(shown < _DARK) < 0.3 * shown.size:
                continue
            characters = dict(self._characters(word))
            dark = [i for i, box in characters.items() if is_blacked_out(box, rendering)]
            letters = {i for i in characters if self._layer.text[i].isalnum()}
            if len(letters.intersection(dark)) >= max(1, min(3, len(letters) / 2)):
                # Half a figure would give the rest away, so the whole word goes.
                found += range(min(*letters, *dark), max(*letters, *dark) + 1)
        return found

    def struck(self, rules: Sequence[Rectangle]) -> list[int]:
        found = []
        for word, (start, upper, end, lower) in marks.crossed(self._words.boxes, rules):
            first = int(self._words.starts[word])
            baseline = self._frame.from_file.point(*self._layer.origin(first))[1]
            _, top, _, bottom = self._words.boxes[word]
            height = (baseline - (upper + lower) / 2) / (0.87 * (bottom - top))
            if _STRIKE_HEIGHTS[0] < height < _STRIKE_HEIGHTS[1]:
                boxes = self._characters(word)
                found += [i for i, box in boxes if start < (box[0] + box[2]) / 2 < end]
        return found

    def _characters(self, word: int) -> Iterator[tuple[int, Rectangle]]:
        indexes = np.arange(self._words.starts[word], self._words.ends[word])
        return zip(indexes.tolist(), self._layer.boxes(indexes, self._frame).tolist(), strict=True)


def _is_in_any(x: float, y: float, boxes: Sequence[Rectangle]) -> bool:
    return any(left <= x <= right and top <= y <= bottom for left, top, right, bottom in boxes)


def _core(box: Rectangle) -> Rectangle:
    """The band of the small letters, which even a tight box covers."""
    left, top, right, bottom = box
    return left, top + 0.36 * (bottom - top), right, top + 0.72 * (bottom - top)


def is_blacked_out(box: Rectangle, rendering: Rendering) -> bool:
    left, top, right, bottom = _core(box)
    inset = 0.12 * (right - left)
    shown = rendering.under((left + inset, top, right - inset, bottom))
    return bool(shown.size and shown.max() < _DARK and shown.max() - shown.min() < _EVEN)
