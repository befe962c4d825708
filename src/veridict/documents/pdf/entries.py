"""Putting what was typed into a form, or onto a page, where a reader would read it."""

import textwrap
from collections.abc import Sequence

from veridict.documents.layout.asides import add_aside
from veridict.documents.layout.measures import body_size
from veridict.documents.layout.sheet import Fragment, Sheet
from veridict.documents.pdf.annotations import Entry

_LETTER_WIDTH = 0.45
_LEADING = 1.2


def place_entries(sheet: Sheet, entries: Sequence[Entry]) -> None:
    """In the line whose blank it fills. A note over the text or beside it must not cut into it."""
    if not entries:
        return
    printed = list(sheet.fragments)
    size = body_size(printed)
    for entry in entries:
        left, top, right, bottom = entry.box
        beside = [f for f in printed if top < f.baseline - 0.3 * f.size < bottom]
        if bottom - top < 2.6 * size:
            middle = (top + bottom) / 2 + 0.3 * size
            baseline = min(
                (f.baseline for f in beside), key=lambda y: abs(y - middle), default=middle
            )
            lines = [Fragment(entry.text, left, right, baseline, size)]
        else:
            lines = _wrapped(entry, size)
        covers_text = any(min(f.right, right) - max(f.left, left) > 2 * size for f in beside)
        in_margin = len(entry.text) > 1 and (
            right < 0.13 * sheet.width or left > 0.85 * sheet.width
        )
        if covers_text or (beside and in_margin) or (len(lines) > 1 and len(beside) > 1):
            add_aside(sheet, [(line.text, sheet.box(line)) for line in lines])
        else:
            sheet.fragments += lines


def _wrapped(entry: Entry, size: float) -> list[Fragment]:
    left, top, right, bottom = entry.box
    lines_that_fit = max(1, int((bottom - top) / (_LEADING * size)) - 1)
    width = max(int((right - left) / (_LETTER_WIDTH * size)), len(entry.text) // lines_that_fit + 1)
    lines = textwrap.wrap(entry.text, width, break_long_words=False, break_on_hyphens=False)
    return [
        Fragment(line, left, right, top + size * (1 + _LEADING * index), size)
        for index, line in enumerate(lines)
    ]
