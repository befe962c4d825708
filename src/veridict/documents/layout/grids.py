"""Tables with ruled borders, which say where each cell is however its text is set."""

from bisect import bisect
from collections.abc import Sequence

from veridict.documents.layout.rows import Row, gather_rows
from veridict.documents.layout.sheet import Fragment, Rectangle

_TOUCHING = 3.0


def ruled_row(rows: Sequence[Row], start: int) -> tuple[list[list[Row]], int]:
    """The filled cells of the ruled row that begins at `start`, and the line after its last."""
    sheet, line = rows[start].sheet, rows[start].line
    y = line.baseline - 0.3 * line.size
    fences = [fence for fence in sheet.fences if fence[1] < y < fence[3]]
    if not fences:
        return [], start
    bottom = _bottom(fences, sheet.rules, y)
    end = start + 1
    while end < len(rows) and rows[end].line.baseline < bottom:
        end += 1
    edges = sorted(left for left, _, _, _ in fences)
    cells: dict[int, list[Fragment]] = {}
    for row in rows[start:end]:
        for fragment in row.fragments:
            cells.setdefault(bisect(edges, fragment.left + 1), []).append(fragment)
    filled = [gather_rows(sheet, cells[place]) for place in sorted(cells)]
    return ([], start) if len(filled) < 2 or _lacks_level_rules(filled) else (filled, end)


def _bottom(fences: Sequence[Rectangle], rules: Sequence[Rectangle], y: float) -> float:
    """Where an upright rule ends or a level one meets it. An underline meets none."""
    meeting = (
        top
        for left, top, right, _ in rules
        if top > y and any(left - _TOUCHING < fence[0] < right + _TOUCHING for fence in fences)
    )
    return min([*meeting, *(fence[3] for fence in fences)])


def _lacks_level_rules(cells: Sequence[Sequence[Row]]) -> bool:
    """A price list ruled only between its columns has a row to each line."""
    lengths = sorted(map(len, cells))
    runs_on = any(row.line.text[0].islower() for cell in cells for row in cell[1:])
    return lengths[-2] >= 3 and not runs_on
