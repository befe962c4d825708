"""The characters that a PDF page says it draws, with their places and their type."""

import ctypes
import math
import re
from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, pairwise, repeat

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

from veridict.documents.layout.wording import REDACTED
from veridict.documents.pdf import calls
from veridict.documents.pdf.frame import Boxes, Frame, enclose

_SPACES = [0x09, 0x0A, 0x0D, 0x20, 0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000]
_IS_INK = np.ones(0x10000, dtype=bool)
_IS_INK[_SPACES] = False
_LINE_END_HYPHENS = (0x02, 0xFFFE)
"""PDFium writes one of these for a hyphen that ends a line, and no line break after it."""
_SURROGATE_BLOCK = 0xD800 >> 11
_GONE, _WITHHELD = "\ufdd0", "\ufdd1"
"""Code points that Unicode keeps for a program's own use."""
_WITHHELD_RUN = re.compile(rf"{_WITHHELD}(?:[\W_]*{_WITHHELD})?")
_EMPHATIC_FONT = re.compile(
    rb"bold|black|heavy|demi|italic|oblique|-bd|-it\b|cmbx|cmti|-medi", re.I
)
_ITALIC_FLAG, _FORCE_BOLD_FLAG = 1 << 6, 1 << 18
_SAMPLES = 15
_LEAST_RISE = 1.5
"""In points, from the foot of a word's first character to that of its last."""
_NO_BYTES = ctypes.c_char * 0
"""Stands for the start of a buffer of any size."""


@dataclass(slots=True)
class Words:
    """A page's words in drawing order, as offsets into its text."""

    starts: NDArray[np.intp]
    ends: NDArray[np.intp]
    boxes: Boxes


class TextLayer:
    """Offsets into `text` are PDFium's character indexes."""

    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self._page = page.get_textpage()
        self._handle = calls.reference(self._page.raw)
        self._emphatic: dict[int, bool] = {}
        self._matrix = calls.Answer(ctypes.c_float, 6)
        self._point = calls.Answer(ctypes.c_double, 2)
        self._colour = calls.Answer(ctypes.c_uint, 4)
        self._codes = self._read_codes()
        self._inked = _IS_INK.take(self._codes)
        self.text = self._codes.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
        self._has_surrogates = bool((self._codes >> 11 == _SURROGATE_BLOCK).any())
        self._has_deletions = False
        self._apart: set[int] = set()

    def close(self) -> None:
        self._page.close()

    def delete(self, gone: Iterable[int], withheld: Iterable[int]) -> None:
        """From now on `cut` leaves these characters out, or says that they were redacted."""
        marks = dict.fromkeys(gone, _GONE) | dict.fromkeys(withheld, _WITHHELD)
        if marks:
            self.text = "".join(marks.get(index, char) for index, char in enumerate(self.text))
            self._has_deletions = True

    def middle(self, start: int, end: int) -> int:
        """A character to judge a word by: its ends may be quotation marks in another type."""
        index = (start + end - 1) // 2
        while index > start and self.text[index] == _GONE:
            index -= 1
        return index

    def is_invisible(self, index: int) -> bool:
        """As is the text that an OCR program lays over a scan."""
        mode: int = calls.render_mode(calls.char_object(self._handle, index))
        return bool(mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)

    def cut(self, start: int, end: int) -> str:
        text = self.text[start:end]
        if self._apart:
            bounds = [start, *sorted(index for index in self._apart if start < index < end), end]
            text = " ".join(self.text[first:stop] for first, stop in pairwise(bounds))
        if self._has_deletions:
            text = _WITHHELD_RUN.sub(REDACTED, text.replace(_GONE, ""))
        if self._has_surrogates:
            return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return text

    def turns(self) -> int | None:
        """The clockwise quarter turns that set most of the text upright, if any do."""
        printed = np.flatnonzero(self._inked)
        sample = printed[:: len(printed) // _SAMPLES + 1].tolist()
        angles = (self.pose(index)[0] for index in sample)
        square = Counter(round(angle / 90) % 4 for angle in angles if is_square(angle))
        return square.most_common(1)[0][0] if square else None

    def words(self, frame: Frame) -> Words:
        inked = self._inked
        hyphen = (self._codes == _LINE_END_HYPHENS[0]) | (self._codes == _LINE_END_HYPHENS[1])
        joined = np.zeros(len(inked) + 1, dtype=bool)
        joined[1:-1] = inked[:-1] & inked[1:] & ~hyphen[:-1]
        starts = np.flatnonzero(inked & ~joined[:-1])
        ends = np.flatnonzero(inked & ~joined[1:]) + 1
        edges = self.boxes(np.concatenate((starts, ends - 1)), frame)
        first, last = edges[: len(starts)], edges[len(starts) :]
        for word in np.flatnonzero(first[:, 3] - last[:, 3] > _LEAST_RISE).tolist():
            self._part_note_mark(int(starts[word]), int(ends[word]), frame)
        boxes = np.minimum(first, last)
        np.maximum(first[:, 2:], last[:, 2:], out=boxes[:, 2:])
        return self._rejoined(Words(starts, ends, boxes))

    def _part_note_mark(self, start: int, end: int, frame: Frame) -> None:
        """A note's raised "1" after "$50,000" must not make it ten times as much."""
        if self.text[end - 1].isdigit():
            boxes = self.boxes(np.arange(start, end), frame)
            raised = start + int(_is_raised(boxes[:1], boxes).argmax())
            if self.text[start:raised].rstrip(".,")[-1:].isdigit():
                self._apart.add(raised)

    def _rejoined(self, words: Words) -> Words:
        """On a sparse page PDFium may take the text for vertical, and break after each letter."""
        left, top, right, bottom = words.boxes.T
        reach = 0.1 * (bottom - top)[1:]
        joins = np.flatnonzero(
            (self._codes[words.ends[:-1]] == ord("\r"))
            & (np.abs(left[1:] - right[:-1]) < reach)
            & (np.abs(bottom[1:] - bottom[:-1]) < reach)
        )
        if not len(joins):
            return words
        breaks = map(range, words.ends[joins].tolist(), words.starts[joins + 1].tolist())
        self.delete(gone=chain.from_iterable(breaks), withheld=())
        firsts = np.delete(np.arange(len(left)), joins + 1)
        return Words(
            words.starts[firsts], np.delete(words.ends, joins), enclose(words.boxes, firsts)
        )

    def boxes(self, indexes: NDArray[np.intp], frame: Frame) -> Boxes:
        corners = np.zeros((len(indexes), 4), dtype=np.float32)
        memory = _NO_BYTES.from_address(corners.ctypes.data)
        rows = map(ctypes.byref, repeat(memory), range(0, corners.nbytes, 4 * corners.itemsize))
        deque(map(calls.char_box, repeat(self._handle), indexes.tolist(), rows), maxlen=0)
        corners[~np.isfinite(corners)] = 0
        return frame.place(corners)

    def pose(self, index: int) -> tuple[float, float]:
        """A character's direction, in degrees anticlockwise, and its type size as drawn."""
        calls.char_matrix(self._handle, index, self._matrix.pointers[0])
        a, b, c, d = self._matrix.values[:4]
        size = calls.char_size(self._handle, index)
        stretch = abs(a * d - b * c) / (math.hypot(a, b) or 1.0)
        angle = math.degrees(math.atan2(b, a)) + (180 if size < 0 else 0)
        return (angle, abs(size) * stretch) if math.isfinite(angle + stretch) else (0.0, 0.0)

    def origin(self, index: int) -> tuple[float, float]:
        calls.char_origin(self._handle, index, *self._point.pointers)
        x, y = self._point.values[:]
        return x, y

    def is_emphatic(self, index: int) -> bool:
        """Bold or italic, by the font or by an outline stroked around each letter."""
        drawn = calls.char_object(self._handle, index)
        font = calls.object_font(drawn)
        if font not in self._emphatic:
            name, flags = ctypes.create_string_buffer(256), ctypes.c_int()
            pdfium.FPDFText_GetFontInfo(self._page.raw, index, name, len(name), flags)
            flagged = flags.value & (_ITALIC_FLAG | _FORCE_BOLD_FLAG)
            self._emphatic[font] = bool(flagged or _EMPHATIC_FONT.search(name.value))
        stroked: bool = calls.render_mode(drawn) == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
        return self._emphatic[font] or stroked

    def is_faint(self, index: int) -> bool:
        """White is not faint: it is the type of a dark heading bar."""
        if not calls.fill_colour(calls.char_object(self._handle, index), *self._colour.pointers):
            return False
        red, green, blue, alpha = self._colour.values[:]
        return bool(0 < alpha < 150 or 460 < red + green + blue < 740)

    def _read_codes(self) -> NDArray[np.uint16]:
        count = max(0, pdfium.FPDFText_CountChars(self._page.raw))
        codes = np.zeros(2 * count + 1, dtype=np.uint16)
        buffer = codes.ctypes.data_as(ctypes.POINTER(ctypes.c_ushort))
        if pdfium.FPDFText_GetText(self._page.raw, 0, count, buffer) == count + 1:
            return codes[:count]
        # PDFium left characters out of the text or added some, so its offsets are not indexes.
        each = np.fromiter(map(calls.char_code, repeat(self._handle), range(count)), np.uint32)
        return np.where((each == 0) | (each > 0xFFFF), 0xFFFD, each).astype(np.uint16)


def _is_raised(base: Boxes, other: Boxes) -> NDArray[np.bool_]:
    """Smaller, higher and to the right."""
    height = base[:, 3] - base[:, 1]
    return (
        (base[:, 3] - other[:, 3] > 0.2 * height)
        & (other[:, 3] - other[:, 1] < 0.9 * height)
        & (other[:, 0] > base[:, 2] - 0.1 * height)
    )


def is_square(angle: float) -> bool:
    """Along an edge of the page, give or take the skew of a scan."""
    return abs((angle + 45) % 90 - 45) < 8
