"""Furniture that shares the height of the body text: watermarks and a pleading's line numbers."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from veridict.documents.layout.sheet import Fragment, Sheet
from veridict.documents.layout.stamps import is_operative

_LARGE = 2.2
_FEWEST_LINE_NUMBERS = 15


def without_overlays(sheets: Sequence[Sheet], body_size: float) -> list[list[Fragment]]:
    """The fragments of each sheet that are left."""
    large = _LARGE * body_size
    repeats = Counter(
        _stamp(fragment)
        for sheet in sheets
        for fragment in sheet.fragments
        if fragment.faint or fragment.size > large
    )

    def is_watermark(fragment: Fragment) -> bool:
        repeated = repeats[_stamp(fragment)] >= max(2, len(sheets) / 2)
        if fragment.size > large:
            return fragment.faint or repeated
        return repeated and len(fragment.text) > 4 and not is_operative(fragment.text)

    return [
        _without_line_numbers(
            [f for f in sheet.fragments if not ((f.faint or f.size > large) and is_watermark(f))]
        )
        for sheet in sheets
    ]


def _stamp(fragment: Fragment) -> tuple[str, int]:
    return fragment.text, round(fragment.size)


def _without_line_numbers(fragments: list[Fragment]) -> list[Fragment]:
    """Line numbers count up at even steps down most of the page, left of all its text."""
    figures = [f for f in fragments if len(f.text) <= 3 and f.text.isdecimal()]
    if len(figures) < _FEWEST_LINE_NUMBERS:
        return fragments
    margin = min((f.left for f in fragments if len(f.text) > 30), default=0.0)
    figures = sorted((f for f in figures if f.right < margin), key=lambda f: f.baseline)
    steps = Counter(
        round(b.baseline - a.baseline) // 2
        for a, b in pairwise(figures)
        if int(b.text) == int(a.text) + 1
    )
    even = max((count + steps[step + 1] for step, count in steps.items()), default=0)
    # Numbered clauses of one line each begin with capitals; running text does not.
    running = sum(f.text[0].islower() for f in fragments) >= 3
    if even < max(_FEWEST_LINE_NUMBERS, 0.8 * len(figures)) or not running:
        return fragments
    numbers = {id(fragment) for fragment in figures}
    return [fragment for fragment in fragments if id(fragment) not in numbers]
