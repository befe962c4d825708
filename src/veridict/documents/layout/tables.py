"""Rows with several cells, whose text may wrap, gathered so that each cell is read whole."""

import re
from collections.abc import Iterator, Sequence

from veridict.documents.layout.cells import split_cells, starts_at
from veridict.documents.layout.grids import ruled_row
from veridict.documents.layout.passages import Column, Passage, PlacedLine
from veridict.documents.layout.rows import Row, merge
from veridict.documents.layout.sheet import Fragment
from veridict.documents.layout.wording import BARE_MARKER, MARKER, dangles, ends_sentence
from veridict.documents.model import BlockKind

_TALLEST_CELL = 20
"""In lines. A taller cell holds paragraphs of its own, and is read as a column."""

_FIGURE = re.compile(r"[$€£(]? ?\d[\d.,]*[%)]?")

_Cells = list[list[Fragment]]


def lines_and_table_rows(rows: Sequence[Row], column: Column) -> Iterator[PlacedLine | Passage]:
    """The column from the top down: each row of a table, and each line that is in none."""
    index = 0
    while index < len(rows):
        ruled, end = ruled_row(rows, index) if column.sheet.fences else ([], index)
        if any(len(cell) > _TALLEST_CELL for cell in ruled):
            yield from (_placed(row, column) for cell in ruled for row in cell)
        elif ruled:
            yield _passage(_with_number([[row.line for row in cell] for cell in ruled]), column)
        else:
            cells, end = _table_row(rows, index, column)
            if len(cells) > 1:
                yield _passage(cells, column)
            else:
                yield _placed(rows[index], column)
                end = index + 1
        index = end


def _passage(cells: _Cells, column: Column) -> Passage:
    placed = [[PlacedLine(fragment, column) for fragment in cell] for cell in cells]
    return Passage(placed, BlockKind.TABLE_ROW if len(cells) > 1 else BlockKind.PARAGRAPH)


def _with_number(cells: _Cells) -> _Cells:
    """A clause number in a cell of its own opens the text of the next."""
    first, second, *rest = cells
    if len(first) > 1 or not BARE_MARKER.fullmatch(first[0].text):
        return cells
    return [[merge([first[0], second[0]]), *second[1:]], *rest]


def _placed(row: Row, column: Column) -> PlacedLine:
    first, *rest = row.fragments
    hanging = bool(rest) and BARE_MARKER.fullmatch(first.text) is not None
    if hanging and len(rest) > 1:
        # In a justified line every space is as wide as the first.
        hanging = abs((rest[0].left - first.right) - (rest[1].left - rest[0].right)) > 1
    return PlacedLine(row.line, column, hanging)


def _table_row(rows: Sequence[Row], start: int, column: Column) -> tuple[_Cells, int]:
    """The cells of the table row that begins at `start`, and the line after its last."""
    first = split_cells(rows, start, column.measures)
    if len(first) == 1 and not _heads_centered_row(rows, start, column):
        return [], start
    cells = [[fragment] for fragment in first]
    end = start + 1
    while end < len(rows) and column.measures.is_tight(rows[end - 1].line, rows[end].line):
        line = split_cells(rows, end, column.measures, [cell[0].left for cell in cells])
        places = [_cells_above(cells, fragment) for fragment in line]
        if any(len(above) > 1 for above in places):
            if end == start + 1 and _wraps_as_prose(first, line, column):
                return [], start
            break
        if not _continues(cells, line, places):
            break
        for fragment, above in zip(line, places, strict=True):
            if above:
                above[0].append(fragment)
            else:
                cells.append([fragment])
        cells.sort(key=lambda cell: cell[0].left)
        end += 1
    return cells, end


def _heads_centered_row(rows: Sequence[Row], start: int, column: Column) -> bool:
    """A tall cell begins above its neighbours where the table centres them vertically."""
    line = rows[start].line
    if line.left - column.measures.left < 6 * line.size:
        return False
    if start and column.measures.is_tight(rows[start - 1].line, line):
        return False
    for above, row, below in zip(
        *(rows[start + n : start + n + 5] for n in range(3)), strict=False
    ):
        first = row.fragments[0]
        if not column.measures.is_tight(above.line, first):
            break
        if abs(first.left - line.left) > 1:
            beside = first.right < line.left - line.size and not MARKER.match(first.text)
            continued = starts_at(below, line.left) and column.measures.is_tight(first, below.line)
            return beside and continued
    return False


def _cells_above(cells: _Cells, fragment: Fragment) -> _Cells:
    return [
        cell
        for cell in cells
        if fragment.left < max(cell[0].right, cell[-1].right) and cell[0].left < fragment.right
    ]


def _wraps_as_prose(line: Sequence[Fragment], below: Sequence[Fragment], column: Column) -> bool:
    """A wide gap in a paragraph's line, after a run-in heading or for a blank to fill in."""
    last = line[-1]
    return len(below) == 1 and last.right > column.measures.right - 8 * last.size


def _continues(cells: _Cells, line: Sequence[Fragment], places: Sequence[_Cells]) -> bool:
    """Whether a line carries on the row above it, and does not start the next."""
    if line[0].right < cells[0][0].left:
        return len(cells) == 1
    if not places[0] or places[0][0] is not cells[0]:
        return True
    if MARKER.match(line[0].text):
        return False
    pairs = [(above[0][-1].text, f.text) for f, above in zip(line, places, strict=True) if above]
    if any(_FIGURE.fullmatch(upper) and _FIGURE.fullmatch(lower) for upper, lower in pairs):
        return False
    return len(cells) == 1 or any(_runs_on(upper, lower) for upper, lower in pairs)


def _runs_on(upper: str, lower: str) -> bool:
    opens_low = lower[:2].isalpha() and lower[:2].islower()
    return " " in upper and not ends_sentence(upper) and (opens_low or dangles(upper))
