"""Getting an upright scan ready for an engine that reads straight across whatever it is given."""

from dataclasses import dataclass

import cv2
import numpy as np

from veridict.documents.layout.sheet import Rectangle
from veridict.documents.ocr.ink import Blobs, Gray, Mask, find_blobs, threshold
from veridict.documents.ocr.straighten import Upright

Region = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""

_SPECK = 0.025
"""Of a letter's area: about half a full stop."""
_DARKEST_TINT = 130
_GAMMA = 1.6
_DEEPEST_SPLIT = 3
_SHORTEST_COLUMN = 14
"""In letter sizes: about five lines."""


@dataclass(frozen=True, slots=True)
class CleanPage:
    paper: Gray
    """Without rules, black boxes or dirt."""
    mask: Mask
    letters: Blobs
    black_boxes: list[Rectangle]
    regions: list[Region]


def clean_page(upright: Upright) -> CleanPage:
    size = upright.letter_size
    paper = _darkened(_without_tints(upright.paper, size))
    mask = threshold(paper)
    labels, blobs = find_blobs(mask)
    _, _, width, height, area = blobs.T
    is_box = (width > 2.5 * size) & (height > size) & (area > 0.93 * width * height)
    boxes = [
        (x, y, x + w, y + h) for x, y, w, h, _ in blobs[is_box & (height < 30 * size)].tolist()
    ]
    unwanted = _select(labels, is_box)
    specks = _specks(paper, size)
    if (sprawling := ~is_box & (np.maximum(width, height) > 5 * size)).any():
        unwanted |= _rules(_select(labels, sprawling), size)
    mask &= 1 - unwanted
    labels, blobs = find_blobs(mask)
    is_letter = (blobs[:, 3] > 0.6 * size) & (blobs[:, 3] < 6 * size) & (blobs[:, 4] > size)
    letters = _select(labels, is_letter)
    # A dot near a letter is punctuation. Anywhere else it is dirt, and would be read as a word.
    near = cv2.dilate(letters, np.ones((round(0.9 * size) | 1, round(3 * size) | 1), np.uint8))
    near |= _select(labels, (blobs[:, 2] > 0.55 * size) & (blobs[:, 3] < 6 * size))
    near |= _select(
        labels, (blobs[:, 2] > 8 * size) & (blobs[:, 4] > 0.5 * blobs[:, 2] * blobs[:, 3])
    )
    paper[(near == 0) | (specks > 0) | (cv2.dilate(unwanted, np.ones((3, 3), np.uint8)) > 0)] = 255
    lines = cv2.dilate(letters, np.ones((1, round(0.9 * size) | 1), np.uint8))
    regions = _split(lines, (0, 0, mask.shape[1], mask.shape[0]), size, _DEEPEST_SPLIT)
    return CleanPage(paper, mask, blobs[is_letter], boxes, regions)


def _select(labels: Mask, chosen: Blobs) -> Mask:
    return np.concatenate(([0], chosen)).astype(np.uint8)[labels]


def _specks(paper: Gray, size: float) -> Mask:
    """Measured with their pale fringe, or the faint dot of an "i" would count as one."""
    labels, blobs = find_blobs((paper < 195).astype(np.uint8))
    return _select(labels, blobs[:, 4] < _SPECK * size**2)


def _without_tints(paper: Gray, size: float) -> Gray:
    """A watermark's strokes and a cell's shading are paler than ink and broader than type."""
    side = round(0.6 * size) | 1
    tint = cv2.morphologyEx(paper, cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))
    labels, blobs = find_blobs(((tint > _DARKEST_TINT) & (tint < 235)).astype(np.uint8))
    tint[_select(labels, np.minimum(blobs[:, 2], blobs[:, 3]) > 2.5 * size) == 0] = 255
    return cv2.divide(paper, tint, scale=255)


def _darkened(paper: Gray) -> Gray:
    """Hairlines fade in a coarse scan, until "ri" reads as "n". This brings them back."""
    sample = paper[::3, ::3].copy()
    is_ink = threshold(sample) > 0
    inked, grain = sample[is_ink], sample[~is_ink]
    black = min(float(np.percentile(inked, 5)), 200.0) if len(inked) else 0.0
    white = max(float(np.percentile(grain, 20)), black + 40) if len(grain) else 255.0
    shades = ((np.arange(256) - black) / (white - black)).clip(0, 1)
    return cv2.LUT(paper, (255 * shades**_GAMMA).astype(np.uint8))


def _rules(mask: Mask, size: float) -> Mask:
    """Borders and underlines: long and thin, unlike a dark bar with white type on it."""
    long, thick = round(4.5 * size) | 1, round(0.5 * size) | 1

    def opened(down: int, across: int) -> Mask:
        return cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((down, across), np.uint8))

    bars = cv2.dilate(opened(thick, thick), np.ones((long, long), np.uint8))
    return (opened(1, long) | opened(long, 1)) & (1 - bars)  # type: ignore[no-any-return]


def _split(lines: Mask, region: Region, size: float, depth: int) -> list[Region]:
    """Cut at gutters, since the lines of neighbouring columns need not be level."""
    left, top, right, bottom = region
    part = lines[top:bottom, left:right]
    if not part.any():
        return []
    gutter = _gutter(part, size) if depth else None
    if gutter is None:
        return [region]
    x, start, end = left + gutter[0], top + gutter[1], top + gutter[2]
    parts = [
        (left, top, right, start),
        (left, start, x, end),
        (x, start, right, end),
        (left, end, right, bottom),
    ]
    return [piece for part in parts for piece in _split(lines, part, size, depth - 1)]


def _gutter(lines: Mask, size: float) -> tuple[int, int, int] | None:
    """The place, top and bottom of the white channel that has the most text on both sides."""
    inked = np.flatnonzero(lines.any(axis=0))
    first, span = int(inked[0]), int(inked[-1] - inked[0])
    if span < 40 * size:
        return None
    reach = round(8 * size)
    best, found = _SHORTEST_COLUMN * size * 0.4, None
    for x in range(first + span // 4, first + 3 * span // 4, max(1, round(size / 3))):
        edges = np.concatenate(([-1], np.flatnonzero(lines[:, x]), [len(lines)]))
        for index in np.flatnonzero(np.diff(edges) > _SHORTEST_COLUMN * size).tolist():
            start, end = int(edges[index]) + 1, int(edges[index + 1])
            sides = lines[start:end, x - reach : x], lines[start:end, x : x + reach]
            beside = min(int(side.any(axis=1).sum()) for side in sides)
            if beside > best:
                best, found = beside, (x, start, end)
    if found is None:
        return None
    # Cut between lines, where the whole width is white.
    x, start, end = found
    white = start + np.flatnonzero(~lines[start:end].any(axis=1))
    if len(white) < 2:
        return None
    return x, min(int(white[0]) + 3, int(white[-1])), max(int(white[-1]) - 3, int(white[0]))
