"""The type size, line spacing and margins that are usual in a document or in one column."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from veridict.documents.layout.rows import Row
from veridict.documents.layout.sheet import Fragment

_SINGLE_SPACING = 1.2
_LONG_LINE = 30


@dataclass(frozen=True, slots=True)
class Measures:
    left: float
    right: float
    leading: float
    """From one baseline of a paragraph to the next, in ems."""

    def is_tight(self, upper: Fragment, lower: Fragment) -> bool:
        """Whether the lines are no farther apart than those of one paragraph."""
        em = max(upper.size, lower.size)
        return lower.baseline - upper.baseline <= (self.leading * 1.12 + 0.08) * em


def body_size(fragments: Iterable[Fragment]) -> float:
    sizes: Counter[float] = Counter()
    for fragment in fragments:
        sizes[fragment.size] += len(fragment.text)
    remaining = sizes.total() / 2
    for size in sorted(sizes):
        remaining -= sizes[size]
        if remaining <= 0:
            return size
    return 10.0


def _leadings(rows: Sequence[Row]) -> list[float]:
    """Only between lines that surely belong together, the second opening in lower case."""
    return [
        (lower.line.baseline - upper.line.baseline) / lower.line.size
        for upper, lower in pairwise(rows)
        if lower.line.text[:3].islower() and lower.line.text[:2].isalpha()
    ]


def usual_leading(columns: Iterable[Sequence[Row]]) -> float:
    leadings = [leading for rows in columns for leading in _leadings(rows)]
    return min(median(leadings), 3.0) if leadings else _SINGLE_SPACING


def measure(rows: Sequence[Row], leading: float, page_wide: bool) -> Measures:
    """A column with too little running text to go by is given the document's leading."""
    leadings = _leadings(rows)
    if len(leadings) >= 4:
        leading = min(median(leadings), 3.0)
    left = min(row.line.left for row in rows)
    ends = sorted(row.line.right for row in rows if len(row.line.text) > _LONG_LINE)
    if len(ends) >= 4 and len(leadings) >= 2:
        return Measures(left, ends[len(ends) * 9 // 10], leading)
    right = max(row.line.right for row in rows)
    if page_wide:
        width = rows[0].sheet.width
        margin = max(0.0, min(left, width - right, 0.12 * width))
        return Measures(margin, width - margin, leading)
    return Measures(left, right, leading)
