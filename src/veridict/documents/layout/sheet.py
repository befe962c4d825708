"""A page as its reader found it: pieces of text and where they stand.

Positions are in points on the upright page, from its top left corner. That need not be how a
viewer shows the page, which may be turned or skewed: `Sheet.to_view` leads back there.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from veridict.documents.builder import PrintedLine
from veridict.documents.model import Box, FlagKind, Page


class Affine(NamedTuple):
    """The map (x, y) -> (ax + cy + e, bx + dy + f), in the order in which PDF writes it."""

    a: float = 1.0
    b: float = 0.0
    c: float = 0.0
    d: float = 1.0
    e: float = 0.0
    f: float = 0.0

    def point(self, x: float, y: float) -> tuple[float, float]:
        a, b, c, d, e, f = self
        return a * x + c * y + e, b * x + d * y + f

    def bounds(self, x0: float, y0: float, x1: float, y1: float) -> "Rectangle":
        """The smallest rectangle around the image of the one with these opposite corners."""
        a, b, c, d, e, f = self
        x, y = (x0 + x1) / 2, (y0 + y1) / 2
        x, y = a * x + c * y + e, b * x + d * y + f
        across = (abs(a * (x1 - x0)) + abs(c * (y1 - y0))) / 2
        down = (abs(b * (x1 - x0)) + abs(d * (y1 - y0))) / 2
        return x - across, y - down, x + across, y + down

    def then(self, other: "Affine") -> "Affine":
        a, b, c, d, e, f = self
        p, q, r, s, _, _ = other
        return Affine(
            p * a + r * b, q * a + s * b, p * c + r * d, q * c + s * d, *other.point(e, f)
        )

    def inverse(self) -> "Affine":
        a, b, c, d, e, f = self
        k = a * d - b * c
        return Affine(d / k, -b / k, -c / k, a / k, (c * f - d * e) / k, (b * e - a * f) / k)


Rectangle = tuple[float, float, float, float]
"""Left, top, right and bottom."""


def quarter_turns(turns: int, width: float, height: float) -> Affine:
    """Where the points of a page of this size go when it is turned clockwise."""
    return (
        Affine(),
        Affine(0, 1, -1, 0, height, 0),
        Affine(-1, 0, 0, -1, width, height),
        Affine(0, -1, 1, 0, 0, width),
    )[turns % 4]


@dataclass(slots=True)
class Fragment:
    """Words on one baseline with no wide gap between them. The text is clean and not empty."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    emphasis: int = 0
    """Offset in the text at which its opening run of emphasised words ends."""
    faint: bool = False
    """Pale or see-through, as a watermark is."""


@dataclass(slots=True)
class Sheet:
    page: Page
    width: float = 1.0
    height: float = 1.0
    to_view: Affine = field(default_factory=Affine)
    """To fractions of the page as a viewer shows it."""
    fragments: list[Fragment] = field(default_factory=list)
    asides: list[list[PrintedLine]] = field(default_factory=list)
    """Paragraphs outside the flow of the page, such as text set sideways."""
    notices: set[FlagKind] = field(default_factory=set)
    rules: Sequence[Rectangle] = ()
    fences: Sequence[Rectangle] = ()
    """The level and the upright lines that are drawn on the page."""

    def box(self, fragment: Fragment) -> Box:
        top = fragment.baseline - 0.85 * fragment.size
        bottom = fragment.baseline + 0.25 * fragment.size
        edges = self.to_view.bounds(fragment.left, top, fragment.right, bottom)
        left, top, right, bottom = edges
        if left < 0 or top < 0 or right > 1 or bottom > 1:
            return Box(self.page.number, *(min(1.0, max(0.0, edge)) for edge in edges))
        return Box(self.page.number, left, top, right, bottom)
