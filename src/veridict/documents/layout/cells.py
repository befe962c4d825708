"""Which gaps in a row part the cells of a table, and which are only stretched spaces.

Taking a justified paragraph for a table would shuffle its words, so the doubt goes the other way.
"""

from collections.abc import Sequence
from itertools import pairwise

from veridict.documents.layout.measures import Measures
from veridict.documents.layout.rows import Row, merge
from veridict.documents.layout.sheet import Fragment
from veridict.documents.layout.wording import BARE_MARKER

# In ems.
_WIDE_GAP = 2.0
_SURE_GAP = 5.0
_TYPEWRITER_PITCH = 0.57
_NEAR_ROWS = 3


def split_cells(
    rows: Sequence[Row], index: int, measures: Measures, edges: Sequence[float] = ()
) -> list[Fragment]:
    """A row's text by cell. `edges` are those of cells that are open in the line above."""
    row = rows[index]
    fragments = row.fragments
    # A clause number stays with its text, however far from it.
    start = 0
    while start < min(2, len(fragments) - 1) and BARE_MARKER.fullmatch(fragments[start].text):
        start += 1
    if start == len(fragments) - 1:
        return [row.line]
    near = _near(rows, index, measures)
    gaps = list(pairwise(fragments[start:]))
    opens = [_opens_cell(last, fragment, near, edges) for last, fragment in gaps]
    if not edges and _is_stretched(gaps, opens):
        return [row.line]
    groups = [fragments[: start + 1]]
    for (_, fragment), is_new in zip(gaps, opens, strict=True):
        if is_new:
            groups.append([])
        groups[-1].append(fragment)
    return [merge(group) for group in groups]


def starts_at(row: Row, x: float) -> bool:
    return any(abs(fragment.left - x) < 1.5 for fragment in row.fragments)


def _near(rows: Sequence[Row], index: int, measures: Measures) -> list[Row]:
    """The rows just above and below, as far as a blank line."""
    near = []
    for other in range(index - 1, max(-1, index - 1 - _NEAR_ROWS), -1):
        if not measures.is_tight(rows[other].line, rows[other + 1].line):
            break
        near.append(rows[other])
    for other in range(index + 1, min(len(rows), index + 1 + _NEAR_ROWS)):
        if not measures.is_tight(rows[other - 1].line, rows[other].line):
            break
        near.append(rows[other])
    return near


def _opens_cell(
    last: Fragment, fragment: Fragment, near: Sequence[Row], edges: Sequence[float]
) -> bool:
    if last.text in ("$", "•"):
        return False
    gap = (fragment.left - last.right) / fragment.size
    if any(last.right < x < fragment.right for x in edges):
        return True
    x = max(fragment.left - fragment.size / 2, (last.right + fragment.left) / 2)
    crossing = sum(any(f.left < x < f.right for f in row.fragments) for row in near)
    aligned = sum(starts_at(row, fragment.left) for row in near)
    typed = (fragment.right - fragment.left) / len(
        fragment.text
    ) > _TYPEWRITER_PITCH * fragment.size
    if gap > _SURE_GAP:
        return crossing < max(2, len(near) / 2) or aligned > crossing / 2
    if gap > _WIDE_GAP:
        return aligned > crossing + typed or (not crossing and (gap > 3 or not typed))
    return not typed and aligned >= 2 + crossing


def _is_stretched(gaps: Sequence[tuple[Fragment, Fragment]], opens: Sequence[bool]) -> bool:
    """In justified text the other spaces are wide too, and most words are in lower case."""
    widths = [(fragment.left - last.right) / fragment.size for last, fragment in gaps]
    lower = sum(fragment.text[0].islower() for _, fragment in gaps)
    if len(gaps) >= 2 and lower == len(gaps) and max(widths) - min(widths) < 0.3:
        return True
    return max(widths) <= _SURE_GAP and opens.count(False) >= opens.count(True)
