"""Page numbers, also those of an earlier printing, which may now fall anywhere on a page."""

import re
from collections.abc import Sequence

from veridict.documents.layout import stamps
from veridict.documents.layout.rows import Row
from veridict.documents.layout.wording import ends_sentence

_LAST_FIGURE = re.compile(r"(\d+)(?: ?(?:of|/) ?\d+)?\D*$")
_NEAR = 4
"""How many numbers to look back and ahead: a filing may number each page twice."""


def find_page_numbers(rows: Sequence[Row]) -> set[Row]:
    """Among all the rows of a document, in order."""
    places = [
        index
        for index, row in enumerate(rows)
        if (len(row.line.text) < 24 and stamps.is_page_number(row.line.text))
        or stamps.is_captioned_page_number(row.line.text)
    ]
    values = [_value(rows[place].line.text) for place in places]
    found = set()
    for index, place in enumerate(places):
        start, end = max(0, index - _NEAR), index + _NEAR + 1
        value = values[index]
        in_turn = value - 1 in values[start:index] or value + 1 in values[index:end]
        # Clause numbers and a table's figures also count up, but a few lines apart.
        crowded = any(
            2 < abs(other - place) < 6 and rows[other].sheet is rows[place].sheet
            for other in places[start:end]
        )
        paired = any(abs(other - place) == 1 for other in places[start:end])
        if _is_page_number(rows, place, in_turn and not crowded, paired):
            found.add(rows[place])
    return found


def _value(text: str) -> int:
    figure = _LAST_FIGURE.search(text)
    return int(figure[1]) if figure else -9


def _is_page_number(rows: Sequence[Row], place: int, in_turn: bool, paired: bool) -> bool:
    row = rows[place]
    line, sheet = row.line, row.sheet
    if stamps.is_dressed_page_number(line.text):
        return True
    above = rows[place - 1] if place and rows[place - 1].sheet is sheet else None
    below = rows[place + 1] if place + 1 < len(rows) and rows[place + 1].sheet is sheet else None
    at_edge = above is None or below is None
    alone = all(
        other is None or abs(other.line.baseline - line.baseline) > 1.6 * line.size
        for other in (above, below)
    )
    if stamps.is_captioned_page_number(line.text):
        return in_turn and alone
    if line.left > 0.2 * sheet.width:
        cuts_sentence = above is not None and not ends_sentence(above.line.text)
        is_prose = above is not None and above.line.text.count(" ") > 5
        centered = abs(line.left + line.right - sheet.width) < 0.1 * sheet.width
        return (in_turn and (alone or paired or at_edge or centered)) or (
            alone and (at_edge or (cuts_sentence and is_prose and line.text.isdecimal()))
        )
    # At the left margin, "5." opens a clause.
    return line.text[-1] != "." and in_turn and (alone or paired)
