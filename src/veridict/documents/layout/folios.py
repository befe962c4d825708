"""What the numbers printed on the pages say: that pages are missing, or two to a sheet."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from veridict.documents.layout.sheet import Affine, Fragment, Rectangle, Sheet
from veridict.documents.model import Flag, FlagKind

_FOLIO = re.compile(
    r"""(?:[-–—]\ ?|(?:.{0,80}\ )?(?P<word>(?i:page))\ )?(?P<number>\d{1,3})
    (?(word)(?:\ ?(?i:of|/)\ ?(?P<total>\d{1,3}))?|(?:\ ?[-–—])?)""",
    re.VERBOSE,
)
_MARGIN = 0.12
_SAME_PLACE = 0.02
_LONGEST_GAP = 20
_SKIPPED = "The printed page numbers skip, so pages may be missing. Ask for a complete copy."
_STOPS_SHORT = "The copy ends before its last numbered page. Ask for a complete copy."


@dataclass(frozen=True, slots=True)
class _Folio:
    number: int
    total: int | None
    x: float
    y: float
    """Of its middle, as shares of the sheet."""


def one_page_each(sheets: Sequence[Sheet]) -> list[Sheet]:
    """Parts each sheet on which two pages were printed side by side."""
    return [part for sheet in sheets for part in (_halves(sheet) if _is_two_up(sheet) else [sheet])]


def missing_pages(sheets: Sequence[Sheet]) -> Iterator[Flag]:
    """A page that the scanner skipped leaves no other trace than its number."""
    folios = [_folios(sheet) for sheet in sheets]
    gaps = [index for index in range(1, len(sheets)) if _skips(folios, index)]
    if gaps:
        # Where a file was printed afresh, its old page numbers may stand anywhere.
        printed = {
            int(folio["number"])
            for sheet in sheets
            for fragment in sheet.fragments
            if (folio := _FOLIO.fullmatch(fragment.text))
        }
        gaps = [index for index in gaps if folios[index][0].number - 1 not in printed]
    if gaps:
        yield Flag(FlagKind.UNREAD_PAGES, _SKIPPED, tuple(sheets[i].page.number for i in gaps))
    if folios and any(f.total and f.number == len(sheets) < f.total for f in folios[-1]):
        yield Flag(FlagKind.UNREAD_PAGES, _STOPS_SHORT, (sheets[-1].page.number,))


def _folios(sheet: Sheet) -> list[_Folio]:
    top, bottom = _MARGIN * sheet.height, (1 - _MARGIN) * sheet.height
    return [
        _Folio(
            int(folio["number"]),
            int(folio["total"]) if folio["total"] else None,
            (fragment.left + fragment.right) / 2 / sheet.width,
            fragment.baseline / sheet.height,
        )
        for fragment in sheet.fragments
        if not top < fragment.baseline < bottom and (folio := _FOLIO.fullmatch(fragment.text))
    ]


def _step(before: Sequence[_Folio], after: Sequence[_Folio]) -> int:
    """How far the number rises from one page to the next. Nought if there is no telling."""
    if len(before) != 1 or len(after) != 1:
        return 0
    (first,), (second,) = before, after
    in_place = max(abs(first.x - second.x), abs(first.y - second.y)) < _SAME_PLACE
    return second.number - first.number if in_place else 0


def _skips(folios: Sequence[list[_Folio]], index: int) -> bool:
    """The count jumps here, and is regular on either side, as a misread figure's would not be."""
    if not 1 < _step(folios[index - 1], folios[index]) <= _LONGEST_GAP:
        return False
    steps = [_step(*pair) for pair in pairwise(folios[max(0, index - 2) : index + 2])]
    return min(steps) >= 0 and (1 in steps or folios[index][0].total is not None)


def _is_two_up(sheet: Sheet) -> bool:
    if sheet.width < sheet.height:
        return False
    middle = sheet.width / 2
    folios = _folios(sheet)
    return any(
        right.number == left.number + 1
        and abs(right.y - left.y) < _SAME_PLACE
        and left.x < 0.5 < right.x
        and right.x - left.x > 0.4
        for left in folios
        for right in folios
    ) and not any(fragment.left < middle < fragment.right for fragment in sheet.fragments)


def _halves(sheet: Sheet) -> list[Sheet]:
    return [_half(sheet, 0.0), _half(sheet, sheet.width / 2)]


def _half(sheet: Sheet, start: float) -> Sheet:
    width = sheet.width / 2

    def moved(fragment: Fragment) -> Fragment:
        return replace(fragment, left=fragment.left - start, right=fragment.right - start)

    def within(lines: Sequence[Rectangle]) -> list[Rectangle]:
        return [(a - start, b, c - start, d) for a, b, c, d in lines if 0 <= a - start < width]

    return replace(
        sheet,
        width=width,
        to_view=Affine(e=start).then(sheet.to_view),
        fragments=[moved(f) for f in sheet.fragments if (f.left >= width) == bool(start)],
        rules=within(sheet.rules),
        fences=within(sheet.fences),
    )
