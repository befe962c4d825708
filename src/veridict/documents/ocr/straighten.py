"""Turning a scan upright and level, at the size that OCR reads best."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from veridict.documents.layout.sheet import Affine, quarter_turns
from veridict.documents.ocr.ink import Gray, Ink, Mask, find_blobs, smear

_LETTER_SIZE = 19.0
"""In pixels: that of 10-point type at 300 dots an inch."""
_MOST_PIXELS = 24_000_000
_MARGIN = 3
"""In letter sizes."""
_MOST_SKEW = 15.0
_MOST_POINTS = 40_000


@dataclass(frozen=True, slots=True)
class Upright:
    paper: Gray
    from_scan: Affine
    letter_size: float

    def upside_down(self) -> "Upright":
        height, width = self.paper.shape
        turned = self.from_scan.then(quarter_turns(2, width, height))
        return Upright(cv2.rotate(self.paper, cv2.ROTATE_180), turned, self.letter_size)


def straighten(ink: Ink, may_be_inverted: bool) -> Upright:
    """The lines come out level. Which way up they are is a guess, for OCR to confirm."""
    size = ink.letter_size
    x0, y0, x1, y1 = map(int, ink.extent)
    turns = int(_runs_down(ink.mask[y0:y1, x0:x1], size))
    height, width = ink.paper.shape
    turned = quarter_turns(turns, width, height)
    skew = math.radians(_skew(ink.mask, turned, size))
    scale = min(_LETTER_SIZE / size, 4.0, math.sqrt(_MOST_PIXELS / ink.paper.size))
    scale = 1.0 if 0.8 < scale < 1.1 else scale
    cos, sin = scale * math.cos(skew), scale * math.sin(skew)
    level = turned.then(Affine(cos, -sin, sin, cos))
    # Margins are cut away: every later step costs by the pixel.
    margin = _MARGIN * size * np.array([-1, -1, 1, 1])
    left, top, right, bottom = level.bounds(*(ink.extent + margin).tolist())
    level = level.then(Affine(e=-left, f=-top))
    shape = (max(1, round(right - left)), max(1, round(bottom - top)))
    paper = cv2.GaussianBlur(ink.paper, (0, 0), 0.4 / scale) if scale < 0.7 else ink.paper
    upright = Upright(_warp(paper, level, shape, 255), level, size * scale)
    if not may_be_inverted and not turns:
        return upright
    inverted = _looks_upside_down(_warp(ink.mask, level, shape, 0), upright.letter_size)
    return upright.upside_down() if inverted else upright


def _warp(image: Gray, move: Affine, shape: tuple[int, int], border: int) -> Gray:
    # OpenCV counts from a pixel's centre, and we from its corner.
    a, b, c, d, e, f = Affine(e=0.5, f=0.5).then(move).then(Affine(e=-0.5, f=-0.5))
    method = cv2.INTER_CUBIC if border else cv2.INTER_NEAREST
    matrix = np.array([[a, c, e], [b, d, f]], dtype=np.float64)
    return cv2.warpAffine(image, matrix, shape, flags=method, borderValue=border)


def _runs_down(mask: Mask, size: float) -> bool:
    """Letters are closer to each other along a line than across, so they merge sooner that way."""
    along = len(find_blobs(smear(mask, 0.6 * size, 1))[1])
    down = len(find_blobs(smear(mask, 1, 0.6 * size))[1])
    return down < 0.9 * along


def _skew(mask: Mask, turned: Affine, size: float) -> float:
    """The angle, in degrees clockwise, at which the ink falls most sharply into lines."""
    rows, columns = np.nonzero(mask)
    step = len(rows) // _MOST_POINTS + 1
    x, y = turned.point(columns[::step], rows[::step])  # type: ignore[arg-type]

    def sharpness(degrees: float) -> float:
        angle = math.radians(degrees)
        depth = np.asarray(y * math.cos(angle) - x * math.sin(angle)) / max(1, round(size / 5))
        profile = np.bincount((depth - depth.min() + 0.5).astype(np.intp))
        return float(np.square(profile, dtype=np.float64).sum())

    best = 0.0
    for reach, fineness in ((_MOST_SKEW, 0.5), (0.5, 0.05)):
        best = max(np.arange(best - reach, best + reach, fineness).tolist(), key=sharpness)
    return best if sharpness(best) > 1.02 * sharpness(0.0) else 0.0


def _looks_upside_down(mask: Mask, size: float) -> bool:
    """In Latin type far more strokes rise above a word's small letters than hang below them."""
    above = below = 0
    words = find_blobs(smear(mask, 1.2 * size, 1))[1]
    for left, top, width, height, _ in words[words[:, 2] > 8 * size][:200].tolist():
        profile = mask[top : top + height, left : left + width].sum(axis=1, dtype=np.int64)
        core = np.flatnonzero(profile > 0.45 * profile.max())
        if len(core):
            above += int(profile[: core[0]].sum())
            below += int(profile[core[-1] + 1 :].sum())
    return below > 1.2 * above
