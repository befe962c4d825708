"""Rows with several cells, whose text may wrap, gathered so that each cell is read whole."""

from collections.abc import Iterator, Sequence

from veridict.documents.layout.passages import Column, Passage, PlacedLine
from veridict.documents.layout.rows import Row, merge
from veridict.documents.layout.sheet import Fragment
from veridict.documents.layout.wording import BARE_MARKER, MARKER, dangles, ends_sentence
from veridict.documents.model import BlockKind

_CELL_GAP = 2.5
"""In ems. A justified line is seldom stretched so far."""

_Cells = list[list[Fragment]]


def lines_and_table_rows(rows: Sequence[Row], column: Column) -> Iterator[PlacedLine | Passage]:
    """The column from the top down: each row of a table, and each line that is in none."""
    split = [_cells(rows, index) for index in range(len(rows))]
    index = 0
    while index < len(rows):
        cells, end = _table_row(split, index, column)
        if len(cells) > 1:
            placed = [[PlacedLine(fragment, column) for fragment in cell] for cell in cells]
            yield Passage(placed, BlockKind.TABLE_ROW)
            index = end
        else:
            yield PlacedLine(rows[index].line, column, _opens_with_number(rows[index].fragments))
            index += 1


def _opens_with_number(fragments: Sequence[Fragment]) -> bool:
    return len(fragments) > 1 and BARE_MARKER.fullmatch(fragments[0].text) is not None


def _cells(rows: Sequence[Row], index: int) -> list[Fragment]:
    """A clause number stays with its text, however far from it."""
    row = rows[index]
    fragments = row.fragments
    if len(fragments) == 1 or _is_stretched(row):
        return [row.line]
    neighbours = [*rows[max(0, index - 1) : index], *rows[index + 1 : index + 2]]
    groups = [[fragments[0]]]
    for fragment in fragments[1:]:
        last = groups[-1][-1]
        is_number = last.text == "$" or (
            len(groups) == 1 and all(BARE_MARKER.fullmatch(f.text) for f in groups[0])
        )
        if not is_number and _opens_cell(fragment, fragment.left - last.right, neighbours):
            groups.append([])
        groups[-1].append(fragment)
    return [merge(group) for group in groups]


def _opens_cell(fragment: Fragment, gap: float, neighbours: Sequence[Row]) -> bool:
    if fragment.fenced or gap > _CELL_GAP * fragment.size:
        return True
    return gap > 1.3 * fragment.size and all(
        any(abs(other.left - fragment.left) < 1 for other in row.fragments) for row in neighbours
    )


def _is_stretched(row: Row) -> bool:
    """Justified text: most of its spaces are wide, and most of its words in lower case."""
    fragments = row.fragments
    lower = sum(fragment.text[0].islower() for fragment in fragments)
    return len(fragments) >= 3 and lower > len(fragments) / 2 and not fragments[1].fenced


def _table_row(split: Sequence[list[Fragment]], start: int, column: Column) -> tuple[_Cells, int]:
    """The cells of the table row that begins at `start`, and the line after its last."""
    if len(split[start]) == 1 and not _heads_centered_row(split, start, column):
        return [], start
    cells = [[fragment] for fragment in split[start]]
    end = start + 1
    while end < len(split) and column.measures.is_tight(split[end - 1][0], split[end][0]):
        places = [_cells_above(cells, fragment) for fragment in split[end]]
        if any(len(above) > 1 for above in places):
            if end == start + 1 and _wraps_as_prose(split[start], split[end], column):
                return [], start
            break
        if not _continues(cells, split[end], places):
            break
        for fragment, above in zip(split[end], places, strict=True):
            if above:
                above[0].append(fragment)
            else:
                cells.append([fragment])
        cells.sort(key=lambda cell: cell[0].left)
        end += 1
    return cells, end


def _heads_centered_row(split: Sequence[list[Fragment]], start: int, column: Column) -> bool:
    """A tall cell begins above its neighbours where the table centres them vertically."""
    line = split[start][0]
    if line.left - column.measures.left < 6 * line.size:
        return False
    if start and column.measures.is_tight(split[start - 1][0], line):
        return False
    for index in range(start + 1, min(start + 6, len(split))):
        first = split[index][0]
        if not column.measures.is_tight(split[index - 1][0], first):
            break
        if first.right < line.left - line.size and not MARKER.match(first.text):
            after = split[index + 1][-1] if index + 1 < len(split) else first
            return abs(after.left - line.left) < 1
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
    return len(cells) == 1 or any(
        above and _runs_on(above[0][-1].text, fragment.text)
        for fragment, above in zip(line, places, strict=True)
    )


def _runs_on(upper: str, lower: str) -> bool:
    opens_low = lower[:2].isalpha() and lower[:2].islower()
    return " " in upper and not ends_sentence(upper) and (opens_low or dangles(upper))
