"""Text that is on a page but outside its flow."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from veridict.documents.builder import PrintedLine
from veridict.documents.layout import stamps
from veridict.documents.layout.rows import Row, gather_rows
from veridict.documents.layout.sheet import Sheet
from veridict.documents.layout.wording import SOFT_HYPHEN
from veridict.documents.model import Box

_MARGIN = 0.09


def add_aside(sheet: Sheet, lines: Sequence[tuple[str, Box]]) -> None:
    printed = [PrintedLine(text.replace(SOFT_HYPHEN, "-") + " ", box) for text, box in lines]
    printed[-1] = replace(printed[-1], text=printed[-1].text.rstrip())
    sheet.asides.append(printed)


def absorb(sheet: Sheet, other: Sheet) -> None:
    """Take in another reading of the same page: into the flow if it runs the same way."""
    sheet.asides += other.asides
    sheet.notices |= other.notices
    move = other.to_view.then(sheet.to_view.inverse())
    if move.a > 3 * abs(move.b):
        for fragment in other.fragments:
            left, baseline = move.point(fragment.left, fragment.baseline)
            right = left + move.a * (fragment.right - fragment.left)
            sheet.fragments.append(replace(fragment, left=left, right=right, baseline=baseline))
        return
    visible = (fragment for fragment in other.fragments if not fragment.faint)
    for rows in _paragraphs(gather_rows(other, visible)):
        lines = [(row.line.text, other.box(row.line)) for row in rows]
        if not all(_is_stamp(text, box) for text, box in lines):
            add_aside(sheet, lines)


def _paragraphs(rows: Sequence[Row]) -> Iterator[list[Row]]:
    numbers, number = {}, 0
    for index, row in enumerate(rows):
        number += (
            index > 0 and row.line.baseline - rows[index - 1].line.baseline > 1.6 * row.line.size
        )
        numbers[row] = number
    return (list(group) for _, group in groupby(rows, numbers.get))


def _is_stamp(text: str, box: Box) -> bool:
    """One that runs up the edge of the page."""
    at_edge = min(box.right, box.bottom, 1 - box.left, 1 - box.top) < _MARGIN
    return at_edge and not stamps.is_operative(text)
