"""Getting an upright scan ready for an engine that reads straight across whatever it is given."""

from dataclasses import dataclass

import cv2
import numpy as np

from veridict.documents.layout.sheet import Rectangle
from veridict.documents.ocr.gutters import Region, find_columns
from veridict.documents.ocr.ink import Blobs, Gray, Mask, find_blobs, smear, threshold
from veridict.documents.ocr.straighten import Upright

_SPECK = 0.025
"""Of a letter's area: about half a full stop."""
_DARKEST_TINT = 130
_GAMMA = 1.6


@dataclass(frozen=True, slots=True)
class CleanPage:
    paper: Gray
    """Without rules, black boxes or dirt."""
    mask: Mask
    letters: Blobs
    black_boxes: list[Rectangle]
    rules: list[Rectangle]
    fences: list[Rectangle]
    regions: list[Region]


def clean_page(upright: Upright) -> CleanPage:
    size = upright.letter_size
    paper = _darkened(_without_tints(upright.paper, size))
    mask = threshold(paper)
    labels, blobs = find_blobs(mask)
    _, _, width, height, area = blobs.T
    is_box = (width > 2.5 * size) & (height > size) & (area > 0.93 * width * height)
    boxes = _rectangles(blobs[is_box & (height < 30 * size)])
    drawn = _select(labels, is_box)
    lines: list[list[Rectangle]] = [[], []]
    if (sprawling := ~is_box & (np.maximum(width, height) > 5 * size)).any():
        level, plumb = _rules(_select(labels, sprawling), size)
        lines = [_rectangles(find_blobs(rules)[1]) for rules in (level, plumb)]
        drawn |= level | plumb
    mask &= 1 - drawn
    labels, blobs = find_blobs(mask)
    is_letter = (blobs[:, 3] > 0.6 * size) & (blobs[:, 3] < 6 * size) & (blobs[:, 4] > size)
    letters = _select(labels, is_letter)
    unwanted = _specks(paper, size) | smear(drawn, 3, 3)
    paper[(_print(letters, labels, blobs, size) == 0) | (unwanted > 0)] = 255
    whole = (0, 0, mask.shape[1], mask.shape[0])
    regions = find_columns(smear(letters, 0.9 * size, 1), whole, size)
    return CleanPage(paper, mask, blobs[is_letter], boxes, lines[0], lines[1], regions)


def _rectangles(blobs: Blobs) -> list[Rectangle]:
    return [(x, y, x + width, y + height) for x, y, width, height, _ in blobs.tolist()]


def _print(letters: Mask, labels: Mask, blobs: Blobs, size: float) -> Mask:
    """A dot near a letter is punctuation. Anywhere else it is dirt, and would be read as a word."""
    _, _, width, height, area = blobs.T
    is_dash = (width > 0.55 * size) & (height < 6 * size)
    is_heading_bar = (width > 8 * size) & (area > 0.5 * width * height)
    return smear(letters, 3 * size, 0.9 * size) | _select(labels, is_dash | is_heading_bar)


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
    tinted = ((tint > _DARKEST_TINT) & (tint < 235)).astype(np.uint8)
    if not tinted.any():
        return paper
    labels, blobs = find_blobs(tinted)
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


def _rules(mask: Mask, size: float) -> tuple[Mask, Mask]:
    """Borders and underlines: long and thin, unlike a dark bar with white type on it."""
    long, thick = round(4.5 * size) | 1, round(0.5 * size) | 1

    def opened(down: int, across: int) -> Mask:
        return cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((down, across), np.uint8))

    bars = cv2.dilate(opened(thick, thick), np.ones((long, long), np.uint8))
    return opened(1, long) & (1 - bars), opened(long, 1) & (1 - bars)
