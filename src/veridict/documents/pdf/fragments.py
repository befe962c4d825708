"""A text layer's words, gathered into the fragments that layout works on."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from veridict.documents.layout.sheet import Fragment
from veridict.documents.layout.wording import BARE_MARKER, clean
from veridict.documents.pdf.frame import Frame, enclose
from veridict.documents.pdf.text_layer import TextLayer, Words, is_square

_WIDE_GAP = 0.75
"""In heights of the line: wider than a space, narrower than any gutter."""
_TYPED_GAP = 3.5
"""In characters of a typewriter face, which is justified by adding whole spaces."""
_NUMBER_WORDS = frozenset(("section", "article", "clause", "§"))


@dataclass(frozen=True, slots=True)
class Marks:
    """What is drawn on or beside each word."""

    underlined: NDArray[np.bool_]
    fenced: NDArray[np.bool_]
    in_blank: NDArray[np.bool_]
    """Under a form's field, whose value must find a gap in the line to stand in."""


def read_fragments(
    layer: TextLayer, words: Words, marks: Marks, frame: Frame
) -> Iterator[tuple[Fragment, int]]:
    """Each fragment, with the quarter turns by which it differs from the page's upright text.

    Text on a slant is a watermark, and text outside the crop box is not on the page.
    """
    if not len(words.starts):
        return
    bounds = _fragment_bounds(words, marks)
    corners = enclose(words.boxes, bounds[:-1])
    starts, ends = words.starts.tolist(), words.ends.tolist()
    underlined = marks.underlined.tolist()
    for (first, stop), (left, top, right, bottom) in zip(
        pairwise(bounds), corners.tolist(), strict=True
    ):
        start = starts[first]
        text = clean(layer.cut(start, ends[stop - 1]))
        # A superscript or a bullet at the start would give the wrong size and baseline.
        sample = starts[(first + stop) // 2]
        angle, size = layer.pose(sample)
        on_page = right > 0 and bottom > 0 and left < frame.width and top < frame.height
        if not text or not on_page or not is_square(angle):
            continue
        turns = (round(angle / 90) - frame.turns) % 4
        if not turns and not 0.3 * (bottom - top) < size < 2 * (bottom - top):
            size = 0.85 * (bottom - top)  # Type 3 fonts keep their scale to themselves
        baseline = frame.from_file.point(*layer.origin(sample))[1]
        run = _emphasised_words(layer, starts, ends, underlined, range(first, stop))
        emphasis = len(clean(layer.cut(start, ends[first + run - 1]))) if run else 0
        size = max(round(size, 1), 1.0)
        faint = layer.is_faint(sample)
        yield Fragment(text, left, right, baseline, size, emphasis, faint), turns


def _fragment_bounds(words: Words, marks: Marks) -> list[int]:
    """The index of each fragment's first word, and then the number of words."""
    left, top, right, bottom = words.boxes.T
    heights = bottom - top
    height = np.minimum(heights[:-1], heights[1:])
    gap = left[1:] - right[:-1]
    shared = np.minimum(bottom[:-1], bottom[1:]) - np.maximum(top[:-1], top[1:])
    pitch = (right - left) / (words.ends - words.starts)
    typed = np.abs(pitch[1:] - pitch[:-1]) < 0.04 * pitch[1:]
    wide = _WIDE_GAP * height
    if typed.sum() > 0.6 * len(typed):
        wide = np.maximum(wide, _TYPED_GAP * np.minimum(pitch[1:], height))
    apart = (gap > wide) | (gap < -0.5 * height) | (shared < 0.55 * height)
    apart |= marks.fenced[1:] | marks.in_blank[1:] | marks.in_blank[:-1]
    apart |= np.maximum(heights[:-1], heights[1:]) > 2.2 * height
    return [0, *(np.flatnonzero(apart) + 1).tolist(), len(left)]


def _emphasised_words(
    layer: TextLayer, starts: list[int], ends: list[int], underlined: list[bool], words: range
) -> int:
    """How many words the opening run of emphasis takes in, with a plain number before it."""
    run = 0
    for count, word in enumerate(words, 1):
        if underlined[word] or layer.is_emphatic(layer.middle(starts[word], ends[word])):
            run = count
            continue
        text = layer.cut(starts[word], ends[word])
        if run or count > 2 or not (BARE_MARKER.fullmatch(text) or text.lower() in _NUMBER_WORDS):
            break
    return run
