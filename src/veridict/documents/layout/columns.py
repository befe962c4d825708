"""Reading order: a page's rows, parted into the columns that are read one after another."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median

from veridict.documents.layout.rows import Row, gather_rows, merge
from veridict.documents.layout.sheet import Fragment
from veridict.documents.layout.wording import BARE_MARKER, ends_sentence

_FEWEST_LINES = 4
_MOST_COLUMNS = 6


def split_columns(rows: list[Row], depth: int = _MOST_COLUMNS) -> list[list[Row]]:
    """Matter that spans the page, above or below its columns, is a column of its own."""
    if len(rows) >= _FEWEST_LINES and depth:
        for edge in _column_edges(rows):
            for start, end in _clear_stretches(rows, edge):
                if parts := _part(rows, start, end, edge):
                    return [column for part in parts for column in split_columns(part, depth - 1)]
    return [rows] if rows else []


def _column_edges(rows: Sequence[Row]) -> list[float]:
    """Just left of each place, well into the page, at which several lines of words begin."""
    left = min(row.line.left for row in rows)
    reach = left + 0.2 * (max(row.line.right for row in rows) - left)
    starts = Counter(
        fragment.left // 4
        for row in rows
        for fragment in row.fragments
        if fragment.left > reach and fragment.text.count(" ") >= 2
    )
    return sorted(4 * start - 1 for start, count in starts.most_common(8) if count >= 2)


def _crosses(row: Row, x: float) -> bool:
    return any(fragment.left < x < fragment.right for fragment in row.fragments)


def _clear_stretches(rows: Sequence[Row], x: float) -> Iterator[tuple[int, int]]:
    start = 0
    for crossed, group in groupby(rows, key=lambda row: _crosses(row, x)):
        end = start + len(list(group))
        if not crossed and end - start >= _FEWEST_LINES:
            yield start, end
        start = end


def _part(rows: list[Row], start: int, end: int, edge: float) -> list[list[Row]] | None:
    """What is above, left, right and below, if the rows from start to end are two columns."""
    fragments = [fragment for row in rows[start:end] for fragment in row.fragments]
    # The right column's clause numbers may hang to the left of its text.
    ends = [f.right for f in fragments if f.left < edge and not BARE_MARKER.fullmatch(f.text)]
    if len(ends) < _FEWEST_LINES:
        return None
    gutter = max(ends) + 1
    sheet = rows[0].sheet
    left = gather_rows(sheet, (f for f in fragments if f.left < gutter))
    right = gather_rows(sheet, (f for f in fragments if f.left >= gutter))
    if not right or not _are_columns([row.line for row in left], right):
        return None
    return [rows[:start], left, right, rows[end:]]


def _are_columns(left: Sequence[Fragment], right_rows: Sequence[Row]) -> bool:
    """Running text on both sides, in columns of a width: a table or a signature block is not."""
    # One line that juts out, such as a footer, must not stretch the measure into a third column.
    width = max(line.right for line in left) - sorted(line.left for line in left)[:2][-1]
    limit = min(row.line.left for row in right_rows) + width
    beside = ([f for f in row.fragments if f.left < limit] for row in right_rows)
    right = [merge(fragments) for fragments in beside if fragments]
    if len(left) < _FEWEST_LINES or len(right) < 2 or width < 9 * left[0].size:
        return False
    other_width = max(line.right for line in right) - min(line.left for line in right)
    return (
        0.6 < other_width / width < 1.5
        and _is_prose(left, width)
        and _is_prose(right, other_width)
        and not _in_step(left, right)
    )


def _is_prose(lines: Sequence[Fragment], width: float) -> bool:
    margin = max(line.right for line in lines) - 0.25 * width
    running = sum(
        line.right > margin and line.text.count(" ") >= 2 and not ends_sentence(line.text)
        for line in lines
    )
    lower = sum(line.text[0].islower() for line in lines)
    return running >= 0.3 * len(lines) and (lower >= 0.15 * len(lines) or running >= 8)


def _in_step(left: Sequence[Fragment], right: Sequence[Fragment]) -> bool:
    """Whether the paragraphs on both sides begin level with each other, as a table's cells do."""
    first, second = _paragraph_tops(left), _paragraph_tops(right)
    level = sum(any(abs(top - other) < 2 for other in second) for top in first)
    uneven = len(left) != len(right)
    return uneven and level >= 2 and level >= 0.8 * max(len(first), len(second))


def _paragraph_tops(lines: Sequence[Fragment]) -> list[float]:
    steps = [b.baseline - a.baseline for a, b in pairwise(lines)]
    usual = median(steps)
    return [
        line.baseline for line, step in zip(lines[1:], steps, strict=True) if step > 1.2 * usual
    ]
