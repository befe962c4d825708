"""A first look at a picture, before any OCR: its paper made white, and its marks measured."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from veridict.documents.layout.sheet import Rectangle

Gray = NDArray[Any]
"""Rows of pixels, from 0 for black to 255 for white."""
Mask = NDArray[Any]
"""Rows of pixels, 1 where there is ink."""
Blobs = NDArray[Any]
"""A row for each connected mark: left, top, width, height and area."""

cv2.setNumThreads(1)  # each core has a document of its own

_LONGEST_SIDE = 4400
_PALEST_INK = 205
_SPECK = 1 / 450
"""Of the page's longer side: less than the smallest print."""


@dataclass(frozen=True, slots=True)
class Ink:
    paper: Gray
    mask: Mask
    """Of the letters alone."""
    letters: Blobs
    """The marks that have the size and shape of letters."""
    extent: Rectangle
    """Around all marks larger than specks."""
    cover: float
    """The share of the page, short of its edges, that marks larger than specks take up."""

    @property
    def letter_size(self) -> float:
        """About the height of a small letter, in pixels, whichever way the page is turned."""
        sides = np.sqrt(self.letters[:, 2] * self.letters[:, 3])
        # By weight, so that dots and dirt do not count for much.
        order = np.argsort(sides)
        weight = np.cumsum(sides[order])
        return float(sides[order][np.searchsorted(weight, weight[-1] * 0.4)])


def survey(gray: Gray) -> Ink:
    if (excess := max(gray.shape) / _LONGEST_SIDE) > 1:
        size = (max(1, round(gray.shape[1] / excess)), max(1, round(gray.shape[0] / excess)))
        gray = cv2.resize(gray, size, interpolation=cv2.INTER_AREA)
    paper = _whiten(_denoise(gray))
    labels, blobs = find_blobs(threshold(paper))
    side = max(paper.shape)
    left, top, width, height, area = blobs.T
    longer, shorter = np.maximum(width, height), np.minimum(width, height)
    solid = (longer > max(3, side * _SPECK)) & (area > 5)
    is_letter = solid & (shorter < side / 25) & (longer < side / 12) & (longer < 10 * shorter)
    # The shadow of the scanner's lid and the punch holes are at the edges.
    x, y = (left + width / 2) / paper.shape[1], (top + height / 2) / paper.shape[0]
    inner = (abs(x - 0.5) < 0.46) & (abs(y - 0.5) < 0.475)
    mask = np.concatenate(([0], is_letter)).astype(np.uint8)[labels]
    cover = float(area[solid & inner].sum()) / paper.size
    return Ink(paper, mask, blobs[is_letter], _extent(blobs[solid]), cover)


def _extent(blobs: Blobs) -> Rectangle:
    if not len(blobs):
        return 0, 0, 0, 0
    left, top = blobs[:, :2].min(axis=0).tolist()
    right, bottom = (blobs[:, :2] + blobs[:, 2:4]).max(axis=0).tolist()
    return left, top, right, bottom


def count_letters_in_lines(gray: Gray) -> int:
    """A quick guess at how much text a picture holds: a photograph's marks fall in no lines."""
    left, top, across, down = cv2.boundingRect((gray != gray[0, 0]).astype(np.uint8))
    if not across:
        return 0
    ink = survey(gray[max(0, top - 20) : top + down + 20, max(0, left - 20) : left + across + 20])
    if not len(ink.letters):
        return 0
    size, counts = ink.letter_size, []
    for mask in (ink.mask, np.ascontiguousarray(ink.mask.T)):
        _, lines = find_blobs(smear(mask, 1.2 * size, 1))
        _, _, width, height, area = lines.T
        is_line = (width > 8 * size) & (width > 6 * height) & (area > 0.4 * width * height)
        counts.append(int((width[is_line] / np.maximum(0.55 * height[is_line], size)).sum()))
    return max(counts)


def threshold(paper: Gray) -> Mask:
    level, _ = cv2.threshold(paper, 0, 1, cv2.THRESH_BINARY | cv2.THRESH_OTSU)
    return (paper <= min(max(level, 100), _PALEST_INK)).astype(np.uint8)


def smear(mask: Mask, across: float, down: float) -> Mask:
    """Each mark widened by so many pixels, which joins it to its neighbours."""
    return cv2.dilate(mask, np.ones((round(down) | 1, round(across) | 1), np.uint8))


def find_blobs(mask: Mask) -> tuple[NDArray[Any], Blobs]:
    """Each pixel's blob, counted from 1, and the blobs."""
    _, labels, blobs, _ = cv2.connectedComponentsWithStats(mask, connectivity=8)
    return labels, blobs[1:]


def _denoise(gray: Gray) -> Gray:
    """A clean page is left sharp; a grainy one is smoothed as far as its grain calls for."""
    sample = gray[::7].astype(np.int16)
    if sample.shape[1] < 3:
        return gray
    grain = float(np.percentile(np.abs(sample[:, 2:] - sample[:, :-2]), 60))
    if grain < 4:
        return gray
    return cv2.GaussianBlur(gray, (0, 0), min(0.9, 0.4 + grain / 60))


def _whiten(gray: Gray) -> Gray:
    """Divide out the paper's own shade, which is uneven in a photograph or an old copy."""
    height, width = gray.shape
    step = max(1, max(height, width) // 200)
    small = cv2.resize(gray, (-(-width // step), -(-height // step)), interpolation=cv2.INTER_AREA)
    if np.percentile(small, 90) < 70 and gray.max() > 200:
        gray, small = 255 - gray, 255 - small  # a negative, as from microfilm
    shade = cv2.blur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((11, 11), np.uint8)), (5, 5))
    # Nothing much darker than the rest of the page is paper: it is a black box or a picture.
    shade = np.maximum(shade, np.uint8(0.5 * np.percentile(small, 90) + 1))
    return cv2.divide(gray, cv2.resize(shade, (width, height)), scale=255)
