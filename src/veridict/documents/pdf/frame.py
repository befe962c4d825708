"""A page's three systems of coordinates: the file's, the reader's and the viewer's."""

from dataclasses import dataclass

import numpy as np
import pypdfium2
from numpy.typing import ArrayLike, NDArray

from veridict.documents.layout.sheet import Affine, quarter_turns

Boxes = NDArray[np.float64]
"""A row for each box: left, top, right and bottom."""


@dataclass(frozen=True, slots=True)
class Frame:
    """The page, cropped and turned so that its text is upright."""

    turns: int
    width: float
    height: float
    from_file: Affine
    to_view: Affine

    @classmethod
    def of(cls, page: pypdfium2.PdfPage, turns: int, shown_turns: int) -> "Frame":
        left, bottom, right, top = page.get_bbox()
        width, height = max(right - left, 1.0), max(top - bottom, 1.0)
        upright = quarter_turns(turns, width, height)
        to_view = upright.inverse().then(Affine(a=1 / width, d=1 / height))
        return cls(
            turns,
            *((height, width) if turns % 2 else (width, height)),
            Affine(d=-1, e=-left, f=top).then(upright),
            to_view.then(quarter_turns(shown_turns, 1, 1)),
        )

    def place(self, corners: NDArray[np.float32]) -> Boxes:
        """Upright boxes, from pairs of opposite corners in the file's coordinates."""
        a, b, c, d, e, f = self.from_file
        # Each edge lies together in memory, where numpy is many times quicker.
        edges = corners.T.astype(np.float64, order="C")
        x, y = edges[0::2], edges[1::2]
        x, y = a * x + c * y + e, b * x + d * y + f
        return np.array([np.minimum(*x), np.minimum(*y), np.maximum(*x), np.maximum(*y)]).T


def enclose(boxes: Boxes, firsts: ArrayLike) -> Boxes:
    """A box around each run of boxes, given the index at which each run begins."""
    indexes = np.asarray(firsts)
    return np.hstack(
        (np.minimum.reduceat(boxes[:, :2], indexes), np.maximum.reduceat(boxes[:, 2:], indexes))
    )
