"""A page as a viewer shows it, for what only pixels can tell."""

import math
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
import pypdfium2
from numpy.typing import NDArray

from veridict.documents.layout.sheet import Affine, Rectangle
from veridict.documents.limits import Limits
from veridict.documents.pdf.frame import Frame

_MOST_PIXELS = 16_000_000


class Rendering:
    """Nothing is drawn until it is asked for."""

    def __init__(self, page: pypdfium2.PdfPage, frame: Frame, dpi: float, limits: Limits) -> None:
        self._page = page
        self._frame = frame
        most = min(_MOST_PIXELS, limits.page_pixels)
        self.scale = min(dpi / 72, math.sqrt(most / (frame.width * frame.height)))
        """In pixels to the point."""

    @cached_property
    def pixels(self) -> NDArray[Any]:
        """In grey."""
        bitmap = self._page.render(scale=self.scale, grayscale=True)
        try:
            return np.array(bitmap.to_numpy()).reshape(bitmap.height, bitmap.width)
        finally:
            bitmap.close()

    @cached_property
    def _to_pixels(self) -> Affine:
        height, width = self.pixels.shape
        return self._frame.to_view.then(Affine(a=width, d=height))

    def under(self, box: Rectangle) -> NDArray[Any]:
        """The pixels within a box on the upright page."""
        return self.pixels[self._window(box)]

    def showing(self, shown: Iterable[Rectangle], erased: Iterable[Rectangle]) -> NDArray[Any]:
        """A copy with only some parts left on it, and some parts of those rubbed out."""
        paper = np.uint8(np.percentile(self.pixels[::8, ::8], 75))
        copy = np.full_like(self.pixels, paper)
        for window in map(self._window, shown):
            copy[window] = self.pixels[window]
        for window in map(self._window, erased):
            copy[window] = min(copy[window].max(initial=0), paper)
        return copy

    def _window(self, box: Rectangle) -> tuple[slice, slice]:
        left, top, right, bottom = (max(0, round(edge)) for edge in self._to_pixels.bounds(*box))
        return slice(top, bottom), slice(left, right)
