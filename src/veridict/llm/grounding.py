"""Holding a reply to its source: a quote or a figure that is not there rejects the reply."""

import math
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, islice

from veridict.documents.model import Span
from veridict.llm.asking import Rejected, Rejection

_HYPHENS = "\\-\u00ad\u2010-\u2015\u2212"
_QUOTES = "\"'`´‘’‚‛“”„‟«»‹›"
_LOOSE = rf"\s\u200b{_HYPHENS}{_QUOTES}"
_PIECE = re.compile(rf"([^{_LOOSE}]+)|(?<=\d)[{_LOOSE}]++(?=\d)")
"""What must match exactly. A gap between digits counts, or "1-5" would be "15"."""

_MOST_PLACES = 1000
_REACH = 120
_JOINS = re.compile(r"\w\w|\d[.,]\d|\w[-\u00ad\u2010\u2011]\n?\w|n['’]t")
_VERB = r"(?:shall|will|may|must|can|is|are|has|have)\b"
_NEGATED = re.compile(
    rf"""(?: \b (?:not|no|never|neither|nor|cannot|nothing|without) | n['’]t
          | \b no \s+ (?:event|case|way|circumstances?) (?:\s+{_VERB})? )
        (?: \s*,[^,.;]{{1,80}},                                        # not, without consent,
          | \s*\([^()]{{1,80}}\)                                       # not (a)
          | \s+(?:\w+ly|or|be|to|ever|otherwise|at\s+any\s+time)\b     # not directly or indirectly
          | \s*:
        ){{0,6}} [\s{_QUOTES}]* \Z""",
    re.IGNORECASE | re.VERBOSE,
)
_NEGATED_SUBJECT = re.compile(
    rf"""\b (?:neither|nor|nothing|none|no(?!\s+(?:later|earlier|more|less|fewer)\b)) [ ]+
        (?: (?!{_VERB}) [\w’'-]+ [ ]+ ){{0,6}} {_VERB}""",
    re.IGNORECASE | re.VERBOSE,
)
_NEGATION_NEXT = re.compile(r"\s*(?:not|never|no|in\s+no\s+event)\b", re.IGNORECASE)
_ENDS_IN_A_VERB = re.compile(rf"\b(?:{_VERB}|do|does|agrees?)\Z", re.IGNORECASE)
_FIGURE = re.compile(r"\d+(?:,\d{3}(?!\d))*(?:\.\d+)?")


def locate(quote: str, text: str, within: Span | None = None, *, fragment: bool = False) -> Span:
    """Where `quote` first stands in `text`, exact but for white space, hyphens and quote marks.

    It may not begin or end inside a word or a number, nor be cut off from a negation that governs
    it and could have been quoted. A `fragment`, such as a name or a deadline, asserts nothing,
    and is spared that last check.
    """
    within = within or Span(0, len(text))
    for span in islice(_occurrences(quote, text, within), _MOST_PLACES):
        if _is_whole(text, span) and (fragment or not _loses_a_negation(text, span, within)):
            return span
    raise Rejected(Rejection.QUOTE_NOT_IN_SOURCE)


def check_number(value: float, stated: Iterable[float]) -> None:
    """`stated` are the values that the caller has read in the source, in words or in digits."""
    if not any(math.isclose(value, other) for other in stated):
        raise Rejected(Rejection.NUMBER_NOT_IN_SOURCE)


def check_figures(prose: str, source: str, stated: Iterable[float] = ()) -> None:
    """Each figure in a model's own words must be among the source's digits, or in `stated`."""
    if not set(figures(prose)) <= {*figures(source), *stated}:
        raise Rejected(Rejection.NUMBER_NOT_IN_SOURCE)


def figures(text: str) -> list[float]:
    return [float(digits.replace(",", "")) for digits in _FIGURE.findall(text)]


def _occurrences(quote: str, text: str, within: Span) -> Iterator[Span]:
    wanted = "".join(piece[1] or " " for piece in _PIECE.finditer(quote))
    if not any(character.isalnum() for character in wanted):
        return
    pieces = list(_PIECE.finditer(text, within.start, within.end))
    parts = [piece[1] or " " for piece in pieces]
    starts = [0, *accumulate(map(len, parts))]

    def offset(index: int) -> int:
        piece = bisect_right(starts, index) - 1
        return pieces[piece].start() + index - starts[piece]

    squeezed, at = "".join(parts), -1
    while (at := squeezed.find(wanted, at + 1)) >= 0:
        yield Span(offset(at), offset(at + len(wanted) - 1) + 1)


def _is_whole(text: str, span: Span) -> bool:
    """So "able" is not found in "unable", nor "500" in "1,500"."""
    return not any(
        (join := _JOINS.match(text, start)) and join.end() > edge
        for edge in (span.start, span.end)
        for start in range(max(edge - 3, 0), edge)
    )


def _loses_a_negation(text: str, span: Span, within: Span) -> bool:
    before = max(span.start - _REACH, within.start)
    subjects = _NEGATED_SUBJECT.finditer(text, before, span.start + _REACH)
    return bool(
        _NEGATED.search(text, before, span.start)
        # "Neither party may assign", quoted from "party", "may" or "assign" onwards.
        or any(s.start() < span.start <= s.end() + 1 and s.end() <= span.end for s in subjects)
        or (
            _NEGATION_NEXT.match(text, span.end, within.end)
            and _ENDS_IN_A_VERB.search(text, max(span.end - 10, 0), span.end)
        )
    )
