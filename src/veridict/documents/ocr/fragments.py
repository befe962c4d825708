"""An engine's words to fragments. Baseline, size and weight are measured from the ink itself."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from veridict.documents.layout.sheet import Affine, Fragment
from veridict.documents.layout.wording import BARE_MARKER, REDACTED, clean
from veridict.documents.ocr.cleaning import CleanPage
from veridict.documents.ocr.engine import Lines, Word
from veridict.documents.ocr.ink import Blobs, Mask

_TALL_LETTER = 0.69
"""The height of a capital, in ems."""
_BOLD = 1.24
_WIDE_GAP = 0.9
_SLIPS = (
    (re.compile(r"(?<![\w])_{1,2}(?!_)|(?<!_)_{1,2}(?!\w)"), ""),  # a wide space, read as a rule
    (re.compile(r"^[({\[]([a-z]|[ivx]{2,4}|\d\d?)[)}\]](?= |$)"), r"(\1)"),
    (re.compile(r"^(\d\d?),(\d\d?)(?= [A-Z]|$)"), r"\1.\2"),
    (re.compile(r"^(\d\d?),(?= [A-Z]|$)"), r"\1."),
    (re.compile(r"^(\d\d?\.\d{0,2})(?=[A-Z][A-Za-z]{2})"), r"\1 "),
    (re.compile(r"‘‘|“‘|‘“"), "“"),
    (re.compile(r"’’|”’|’”"), "”"),
)
"""Misreadings of clause numbers and quotation marks, on which the outline depends."""


def to_fragments(lines: Lines, page: CleanPage, to_points: Affine) -> list[Fragment]:
    measured = [(line, *_measure(line, page.letters)) for line in map(_without_dirt, lines) if line]
    if not measured:
        return []
    weights = [sum(len(word.text) for word in line) for line, _, _ in measured]
    usual = float(np.median(np.repeat([size for _, _, size in measured], weights)))
    stroke = _stroke(page.mask)
    fragments = []
    for line, baseline, size in measured:
        # A line's letters tell its size only roughly, and layout takes a change for a break.
        size = usual if 0.62 < size / usual < 1.18 else size
        for words in _runs(line, _WIDE_GAP * size):
            if text := _corrected(" ".join(word.text for word in words)):
                bold = _bold_run(words, page.mask, _BOLD * stroke)
                emphasis = len(_corrected(" ".join(word.text for word in words[:bold])))
                place = words[0].left, words[-1].right, baseline, size
                fragments.append(_scaled(text, place, min(emphasis, len(text)), to_points))
    for left, top, right, bottom in page.black_boxes:
        baseline = min(bottom, top + 1.2 * usual) - 0.25 * usual
        fragments = _around_box(
            fragments, _scaled(REDACTED, (left, right, baseline, usual), 0, to_points)
        )
    return fragments


def _scaled(text: str, place: Sequence[float], emphasis: int, to_points: Affine) -> Fragment:
    start, end, line, height = place
    left, baseline = to_points.point(start, line)
    right, size = to_points.point(end, line)[0], to_points.a * height
    return Fragment(text, left, right, baseline, max(1.0, round(size, 1)), emphasis)


def _around_box(fragments: list[Fragment], box: Fragment) -> list[Fragment]:
    """A black box among the text is a redaction, and takes the baseline of its line."""
    if box.right < min(f.left for f in fragments) or box.left > max(f.right for f in fragments):
        return fragments
    beside = (f for f in fragments if abs(f.baseline - box.baseline) < 0.6 * box.size)
    return [*fragments, replace(box, baseline=next(beside, box).baseline)]


def _without_dirt(line: list[Word]) -> list[Word]:
    """The edge of the paper and stray marks come back as bars and doubtful punctuation."""
    return [
        word
        for word in line
        if word.text != "|"
        and (word.confidence > 0.5 or any(map(str.isalnum, word.text)) or "*" in word.text)
    ]


def _measure(line: Sequence[Word], letters: Blobs) -> tuple[float, float]:
    """A line's baseline and type size."""
    top = float(np.median([word.top for word in line]))
    bottom = float(np.median([word.bottom for word in line]))
    left, upper, width, height, _ = letters.T
    x, y = left + width / 2, upper + height / 2
    inside = (line[0].left < x) & (x < line[-1].right) & (top < y) & (y < bottom)
    if not inside.any():
        return bottom, max(bottom - top, 1.0)
    baseline = float(np.percentile((upper + height)[inside], 35))
    return baseline, max(1.0, baseline - float(np.percentile(upper[inside], 8))) / _TALL_LETTER


def _runs(line: Sequence[Word], gap: float) -> Iterator[list[Word]]:
    run = [line[0]]
    for word in line[1:]:
        if word.left - run[-1].right > gap:
            yield run
            run = []
        run.append(word)
    yield run


def _corrected(text: str) -> str:
    text = clean(text)
    for slip, correction in _SLIPS:
        text = slip.sub(correction, text)
    return " ".join(text.split())


def _stroke(mask: Mask) -> float:
    """The mean width of the strokes: twice their area over the length of their outline."""
    outline = np.count_nonzero(mask[1:] != mask[:-1]) + np.count_nonzero(
        mask[:, 1:] != mask[:, :-1]
    )
    return 2 * int(np.count_nonzero(mask)) / max(int(outline), 1)


def _bold_run(words: Sequence[Word], mask: Mask, stroke: float) -> int:
    """How many words the opening run of bold takes in, with a plain number before it."""
    run = 0
    for count, word in enumerate(words, 1):
        rows = slice(max(0, int(word.top) - 1), int(word.bottom) + 2)
        if _stroke(mask[rows, max(0, int(word.left) - 1) : int(word.right) + 2]) > stroke:
            run = count
        elif count > 1 or not BARE_MARKER.fullmatch(word.text):
            break
    return run
