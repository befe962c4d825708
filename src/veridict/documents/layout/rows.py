"""Fragments that stand side by side, gathered into rows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from veridict.documents.layout.sheet import Fragment, Sheet
from veridict.documents.layout.wording import BARE_MARKER

_BASELINE = attrgetter("baseline")
_LEFT = attrgetter("left")
_SAME_ROW = 0.5
"""Baselines this close, in ems, are one row: that takes in superscripts and no next line."""


@dataclass(slots=True, eq=False)
class Row:
    sheet: Sheet
    fragments: list[Fragment]
    """From left to right."""
    line: Fragment
    """All of them as one."""


def gather_rows(sheet: Sheet, fragments: Iterable[Fragment]) -> list[Row]:
    """From the top of the page down."""
    groups: list[list[Fragment]] = []
    for fragment in sorted(fragments, key=_BASELINE):
        if groups:
            first = groups[-1][0]
            em = min(max(first.size, fragment.size), 1.6 * min(first.size, fragment.size))
            if fragment.baseline - first.baseline < _SAME_ROW * em:
                groups[-1].append(fragment)
                continue
        groups.append([fragment])
    return [make_row(sheet, group) for group in groups]


def make_row(sheet: Sheet, fragments: list[Fragment]) -> Row:
    if len(fragments) > 1:
        fragments = _without_overprints(sorted(fragments, key=_LEFT))
    return Row(sheet, fragments, merge(fragments))


def merge(fragments: Sequence[Fragment]) -> Fragment:
    """Neighbours as one fragment, with the type size and baseline of the longest."""
    first = fragments[0]
    if len(fragments) == 1:
        return first
    pieces, emphasis, length, right = [first.text], first.emphasis, len(first.text), first.right
    open_run = emphasis == length or BARE_MARKER.fullmatch(first.text) is not None
    for fragment in fragments[1:]:
        space = "" if abs(fragment.left - right) < 0.1 * fragment.size else " "
        if open_run and fragment.emphasis:
            emphasis = length + len(space) + fragment.emphasis
        open_run = open_run and fragment.emphasis == len(fragment.text)
        pieces += (space, fragment.text)
        length += len(space) + len(fragment.text)
        right = max(right, fragment.right)
    main = max(fragments, key=lambda fragment: len(fragment.text))
    return Fragment("".join(pieces), first.left, right, main.baseline, main.size, emphasis)


def _without_overprints(fragments: list[Fragment]) -> list[Fragment]:
    """Text drawn twice, a hair apart, is how some programs make bold."""
    kept = [fragments[0]]
    for fragment in fragments[1:]:
        last = kept[-1]
        shared = min(last.right, fragment.right) - fragment.left
        if shared > 0.7 * (fragment.right - fragment.left) and fragment.text in last.text:
            if fragment.text == last.text:
                kept[-1] = replace(last, emphasis=len(last.text))
        elif shared > 0.7 * (last.right - last.left) and last.text in fragment.text:
            kept[-1] = fragment
        else:
            kept.append(fragment)
    return kept
