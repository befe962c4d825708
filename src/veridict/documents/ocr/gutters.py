"""Cutting a scan at its gutters, since the lines of neighbouring columns need not be level."""

import numpy as np

from veridict.documents.ocr.ink import Mask

Region = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""

_DEEPEST_SPLIT = 3
_SHORTEST_COLUMN = 14
"""In letter sizes: about five lines."""


def find_columns(
    lines: Mask, region: Region, size: float, depth: int = _DEEPEST_SPLIT
) -> list[Region]:
    """`lines` has the letters of each line run together. Empty regions are left out."""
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
    return [piece for part in parts for piece in find_columns(lines, part, size, depth - 1)]


def _gutter(lines: Mask, size: float) -> tuple[int, int, int] | None:
    """The place, top and bottom of the white channel that has the most text on both sides."""
    inked = np.flatnonzero(lines.any(axis=0))
    first, span = int(inked[0]), int(inked[-1] - inked[0])
    if span < 40 * size:
        return None
    reach = round(8 * size)
    best, found = _SHORTEST_COLUMN * size * 0.4, None
    for x in range(first + span // 4, first + 3 * span // 4, max(1, round(size / 2))):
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
