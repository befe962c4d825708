"""Where some words stand on a PDF page, in the file's own coordinates."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

import pypdfium2

from veridict.documents.layout.sheet import Affine, quarter_turns
from veridict.documents.model import Box, Document, Line, Span
from veridict.documents.pdf.frame import Frame

Point = tuple[float, float]
Quad = tuple[Point, Point, Point, Point]
"""Top left, top right, bottom left and bottom right, as the words are read."""

_WIDTHS = {
    **dict.fromkeys(" .,;:'’!|()[]-/ijlftI", 0.28),
    **dict.fromkeys('r“”"', 0.35),
    **dict.fromkeys("mwMW%", 0.8),
}


class Sheet:
    """One page, turned so that its text is upright, and measured in fractions."""

    def __init__(self, page: pypdfium2.PdfPage, document: Document, lines: Sequence[Line]) -> None:
        self._page, self._document, self._lines = page, document, lines
        frame = Frame.of(page, 0, page.get_rotation() // 90)
        self._upright = max((quarter_turns(n, 1, 1) for n in range(4)), key=self._reads_well)
        self._from_file = frame.from_file.then(frame.to_view).then(self._upright)

    def quads(self, span: Span) -> Iterator[Quad]:
        back = self._from_file.inverse()
        for line in self._lines:
            if line.span.overlaps(span):
                box = _turned(line.box, self._upright)
                left, right = self._ends(line.span, box, span)
                a, b, c, d = (_at(back, x, y) for y in (box.top, box.bottom) for x in (left, right))
                yield a, b, c, d

    def _reads_well(self, turn: Affine) -> int:
        """Upright lines lie flat, each below the last."""
        boxes = [_turned(line.box, turn) for line in self._lines]
        flat = sum(box.right - box.left > box.bottom - box.top for box in boxes)
        return flat + sum(one.top < two.top < one.top + 0.1 for one, two in pairwise(boxes))

    def _ends(self, line: Span, box: Box, span: Span) -> tuple[float, float]:
        if span.contains(line):
            return box.left, box.right
        text = self._document.cut(line)
        start, end = max(span.start - line.start, 0), span.end - line.start
        first, last, count = (len("".join(text[:at].split())) for at in (start, end, len(text)))
        letters = sorted(
            (letter.left, letter.right)
            for letter in self._letters
            if box.top <= (letter.top + letter.bottom) / 2 <= box.bottom
            and box.left <= (letter.left + letter.right) / 2 <= box.right
        )
        # A hyphen that breaks the last word is printed, but is not in the text.
        if first < last and len(letters) - count in (0, 1):
            return letters[first][0], box.right if last == count else letters[last - 1][1]
        scale = (box.right - box.left) / width_in_ems(text)
        left, right = (box.left + scale * width_in_ems(text[:at]) for at in (start, end))
        return left, right

    @cached_property
    def _letters(self) -> list[Box]:
        """A scan has none."""
        text = self._page.get_textpage()
        codes = (pypdfium2.raw.FPDFText_GetUnicode(text, n) for n in range(text.count_chars()))
        printed = (n for n, code in enumerate(codes) if code not in (9, 10, 13, 32, 160))
        return [_turned(Box(0, *text.get_charbox(n)), self._from_file) for n in printed]


def width_in_ems(text: str) -> float:
    """Roughly, in ems of a book typeface."""
    return sum(_WIDTHS.get(letter, 0.67 if letter.isupper() else 0.5) for letter in text)


def _at(move: Affine, x: float, y: float) -> Point:
    return move.a * x + move.c * y + move.e, move.b * x + move.d * y + move.f


def _turned(box: Box, move: Affine) -> Box:
    xs, ys = zip(_at(move, box.left, box.top), _at(move, box.right, box.bottom), strict=True)
    return Box(box.page, min(xs), min(ys), max(xs), max(ys))
