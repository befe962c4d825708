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

    pages = [
        [f for f in sheet.fragments if not ((f.faint or f.size > large) and is_watermark(f))]
        for sheet in sheets
    ]
    # A last page may have too few line numbers to tell them by, but they stand as on the others.
    margins = {margin for page in pages if (margin := _line_number_margin(page))}
    if not margins:
        return pages
    return [_without_line_numbers(page, min(margins)) for page in pages]


def _stamp(fragment: Fragment) -> tuple[str, int]:
    return fragment.text, round(fragment.size)


def _is_figure(fragment: Fragment) -> bool:
    return len(fragment.text) <= 4 and fragment.text.isdecimal()


def _line_number_margin(fragments: Sequence[Fragment]) -> float | None:
    """Line numbers count up, left of all the text, and stand beside the middles of sentences."""
    figures = list(filter(_is_figure, fragments))
    if len(figures) < _FEWEST_LINE_NUMBERS:
        return None
    margin = min((f.left for f in fragments if len(f.text) > 30), default=0.0)
    figures = sorted((f for f in figures if f.right < margin), key=lambda f: f.baseline)
    counting = sum(int(b.text) == int(a.text) + 1 for a, b in pairwise(figures))
    if counting < max(_FEWEST_LINE_NUMBERS, 0.8 * len(figures)):
        return None
    running = sum(
        len(f.text) > 30
        and f.text[0].islower()
        and any(abs(f.baseline - figure.baseline) < 0.4 * f.size for figure in figures)
        for f in fragments
    )
    return max(figure.right for figure in figures) + 2 if running >= 3 else None


def _without_line_numbers(fragments: list[Fragment], margin: float) -> list[Fragment]:
    if any(f.left < margin and len(f.text) > 60 for f in fragments):
        return fragments
    return [f for f in fragments if not (f.right < margin and _is_figure(f))]
