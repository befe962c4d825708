"""The words that differ between two contracts on one form."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import compress, pairwise

from veridict.analysis.agents.comparison.blanks import BLANK, Line, Paper, Word
from veridict.documents.model import Span

_MOST_PAIRS = 1_000_000
"""Above this many pairs of items, a stretch is matched only on its rarer items."""
_FEWEST_IN_COMMON = 0.4
_CITATION = re.compile(r"(?:section|article|clause|paragraph)s?\s+$", re.IGNORECASE)
_LABELLED = re.compile(
    r"\b(?:attention|attn|address|name|title|by|e-?mail|fax|phone|no|number)\b[.:]", re.IGNORECASE
)
_FIGURE = re.compile(r"\s?(?:%|\)|per ?cent|(?:business |calendar )?(?:day|week|month|year))")
_OF_A_COMPANY = frozenset(
    {"a", "an", "and", "of", "the", "corporation", "company", "limited", "liability"}
    | {"partnership", "individual", "private", "public", "inc", "llc", "ltd", "plc"}
)


@dataclass(frozen=True, slots=True)
class Side:
    paper: Paper
    lines: Sequence[Line]
    place: int
    """Where the lines stand, or would."""

    @property
    def span(self) -> Span:
        if not self.lines:
            return Span(self.place, self.place)
        return Span(self.lines[0].span.start, self.lines[-1].span.end)

    @property
    def words(self) -> list[Word]:
        return [word for line in self.lines for word in line.words]


@dataclass(frozen=True, slots=True)
class Edit:
    own: Side
    other: Side
    words: tuple[tuple[Span, Span], ...]
    """The changed words on each side."""
    sums: tuple[tuple[Span, Span], ...] = ()
    """Those of them that are sums of money."""


def edits(own: Paper, other: Paper) -> Iterator[Edit]:
    """Wording that has only moved is no edit."""
    mine, theirs = ({line.key for line in paper.lines} for paper in (own, other))
    for here, there in _unequal([x.key for x in own.lines], [x.key for x in other.lines]):
        sides = _side(own, here), _side(other, there)
        if _keys(sides[0]) == _keys(sides[1]):
            continue
        for a, b in _paired(*sides):
            moved = not (a.lines and b.lines) and all(
                line.key in mine and line.key in theirs for line in (*a.lines, *b.lines)
            )
            if not moved and (edit := _edit(a, b)):
                yield edit


def _unequal(a: Sequence[Hashable], b: Sequence[Hashable]) -> Iterator[tuple[slice, slice]]:
    matcher = SequenceMatcher(None, a, b, autojunk=len(a) * len(b) > _MOST_PAIRS)
    for kind, a_start, a_end, b_start, b_end in matcher.get_opcodes():
        if kind != "equal":
            yield slice(a_start, a_end), slice(b_start, b_end)


def _side(paper: Paper, lines: slice) -> Side:
    place = paper.lines[lines.start - 1].span.end if lines.start else 0
    return Side(paper, paper.lines[lines], place)


def _keys(side: Side) -> list[str]:
    return [word.key for word in side.words]


def _paired(own: Side, other: Side) -> Iterator[tuple[Side, Side]]:
    """Splits a run of differing sentences wherever both sides finish one on the same word."""
    a, b = own.words, other.words
    ends = [{line.words[-1].end: n + 1 for n, line in enumerate(s.lines)} for s in (own, other)]
    starts = [{line.words[0].start: n for n, line in enumerate(s.lines)} for s in (own, other)]
    matcher = SequenceMatcher(None, _keys(own), _keys(other), len(a) * len(b) > _MOST_PAIRS)
    cuts = {(0, 0), (len(own.lines), len(other.lines))}
    for i, j, size in matcher.get_matching_blocks():
        for x, y in zip(a[i : i + size], b[j : j + size], strict=True):
            if size > 1 and x.start in starts[0] and y.start in starts[1]:
                cuts.add((starts[0][x.start], starts[1][y.start]))
            if size > 1 and x.end in ends[0] and y.end in ends[1]:
                cuts.add((ends[0][x.end], ends[1][y.end]))
    for (i, j), (k, m) in pairwise(sorted(cuts)):
        yield _part(own, i, k), _part(other, j, m)


def _part(side: Side, first: int, last: int) -> Side:
    place = side.lines[first - 1].span.end if first else side.place
    return Side(side.paper, side.lines[first:last], place)


def _edit(own: Side, other: Side) -> Edit | None:
    a, b = own.words, other.words
    runs = [
        (x, y)
        for x, y in _unequal(_keys(own), _keys(other))
        if not _is_blank(own, a[x], other, b[y])
    ]
    if not runs:
        return None
    unchanged = len(a) - sum(x.stop - x.start for x, _ in runs)
    if unchanged < _FEWEST_IN_COMMON * min(len(a), len(b)) or not (a and b):
        return Edit(own, other, ((own.span, other.span),))
    words = tuple((_span(a, x), _span(b, y)) for x, y in runs)
    priced = (all(word.is_sum for word in a[x] + b[y]) for x, y in runs)
    return Edit(own, other, words, tuple(compress(words, priced)))


def _span(words: list[Word], run: slice) -> Span:
    if run.start < run.stop:
        return Span(words[run.start].start, words[run.stop - 1].end)
    place = words[run.start - 1].end if run.start else words[0].start
    return Span(place, place)


def _is_blank(own: Side, mine: list[Word], other: Side, theirs: list[Word]) -> bool:
    loose = _holds_particulars(own, other)
    return all(_filled_in(own, word, other, loose) for word in mine) and all(
        _filled_in(other, word, own, loose) for word in theirs
    )


def _holds_particulars(*sides: Side) -> bool:
    """A preamble, a signature block or an address for notices, where nobody promises anything."""
    return all(
        (line.particulars or _LABELLED.search(side.paper.case.cut(line.span)))
        and {"shall", "must", "will"}.isdisjoint(word.key for word in line.words)
        for side in sides
        for line in side.lines
    )


def _filled_in(side: Side, word: Word, other: Side, loose: bool) -> bool:
    text = side.paper.case.text
    written = text[word.start : word.end]
    if word.key == BLANK:
        return True
    if written[0].isdigit():
        cited = _CITATION.search(text, max(0, word.start - 14), word.start)
        measures = _FIGURE.match(text, word.end) or word.is_sum
        return bool(cited) or (loose and not measures)
    if loose:
        return written[0].isupper() or word.key in _OF_A_COMPANY or len(written) == 1
    return word.key in side.paper.names and word.key not in other.paper.vocabulary
