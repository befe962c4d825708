"""Paragraphs on their way to a document, for the formats that have no fixed pages."""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import median_low

from veridict.documents.builder import PLAIN, DocumentBuilder
from veridict.documents.errors import Unreadable
from veridict.documents.limits import Limits
from veridict.documents.model import BlockKind, Document, Flag, Style
from veridict.documents.wording import MARKER, is_marker, runs_on

_INVISIBLE = re.compile(
    r"\x1b\[[\d;]{0,20}m|"  # A terminal's colour code.
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff"
    "\ud800-\udfff\ufffe\uffff]"
)
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_PLAIN_FORMS = _LIGATURES | {0x2010: "-", 0x2011: "-"}
_SPECIAL_FORM = re.compile("[\ufb00-\ufb06\u2010\u2011]")
_BARE_NUMBER = re.compile(r"\d{1,3}")
_LONGEST_DATA_CELL = 300


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    kind: BlockKind = BlockKind.PARAGRAPH
    style: Style = PLAIN
    turns: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Run:
    """Text in one look. A newline in it is a line break inside the paragraph."""

    text: str
    emphatic: bool = False
    size: float = 1.0
    """Over the format's usual size. `assemble` then measures against the body's own."""
    raised: bool = False


def visible(text: str) -> str:
    """The text in composed form, without the characters that print nothing."""
    text = _SPECIAL_FORM.sub(lambda form: _PLAIN_FORMS[ord(form[0])], _INVISIBLE.sub("", text))
    return unicodedata.normalize("NFC", text)


def tidy(text: str) -> str:
    return " ".join(visible(text).split())


def from_runs(
    runs: Sequence[Run], kind: BlockKind = BlockKind.PARAGRAPH, style: Style = PLAIN
) -> list[Paragraph]:
    """One paragraph, or several where line breaks part things that are not one sentence."""
    groups: list[list[Run]] = []
    previous = ""
    for line in _lines(_with_figures_apart(runs)):
        text = tidy("".join(run.text for run in line))
        if not text:
            continue
        one_heading = kind is BlockKind.HEADING and not MARKER.match(text)
        if previous and (one_heading or is_marker(previous) or runs_on(previous, text)):
            groups[-1] += [Run(" "), *line]
        else:
            groups.append(line)
        previous = text
    return [_paragraph(group, kind, style) for group in groups]


def from_row(cells: Iterable[Sequence[Paragraph]], named: Container[int] = ()) -> list[Paragraph]:
    """A row of data is one block. A row that only lays out running text gives its paragraphs.

    An empty cell keeps its place only in the `named` columns, as most are there for spacing.
    """
    placed = [cell for column, cell in enumerate(cells) if cell or column in named]
    filled = [cell for cell in placed if cell]
    if len(filled) == 2 and len(filled[0]) == 1 and _is_number(filled[0][0].text, filled[1][0]):
        return [_numbered(filled[0][0], filled[1][0]), *filled[1][1:]]
    if len(filled) > 2 and all(len(cell) == 1 and is_marker(cell[0].text) for cell in filled[:2]):
        return from_row([[_numbered(filled[0][0], filled[1][0])], *filled[2:]])
    if len(filled) <= 1 or any(map(_holds_running_text, filled)):
        return [paragraph for cell in filled for paragraph in cell]
    text = "\t".join(" ".join(paragraph.text for paragraph in cell) for cell in placed)
    return [Paragraph(text.rstrip("\t"), BlockKind.TABLE_ROW, filled[0][0].style)]


def check_length(characters: int, limits: Limits) -> None:
    if characters > limits.text_characters:
        raise Unreadable(
            f"The file holds more than the limit of {limits.text_characters:,} characters. "
            "Split it into its separate documents."
        )


def assemble(
    format: str, paragraphs: Sequence[Paragraph], limits: Limits, flags: Iterable[Flag] = ()
) -> Document:
    """The document, with type sizes turned into multiples of the body's size."""
    if not paragraphs:
        raise Unreadable("The file holds no text. Ask for a complete copy.")
    check_length(sum(len(paragraph.text) for paragraph in paragraphs), limits)
    longest = sorted(paragraphs, key=lambda paragraph: len(paragraph.text))[len(paragraphs) // 2 :]
    body_size = median_low(paragraph.style.scale for paragraph in longest) or 1.0
    builder = DocumentBuilder()
    for paragraph in paragraphs:
        style = paragraph.style
        if not style.scale == body_size == 1.0:
            style = replace(style, scale=round(style.scale / body_size, 2))
        builder.add(paragraph.text, paragraph.kind, style, paragraph.turns)
    return builder.build(format, flags=flags)


def _with_figures_apart(runs: Iterable[Run]) -> Iterator[Run]:
    """A note's raised "1" after "$50,000" must not make it ten times as much."""
    last = Run("")
    for run in runs:
        if run.raised and not last.raised and run.text[:1].isdigit() and last.text[-1:].isdigit():
            yield Run(" ")
        yield run
        last = run if run.text else last


def _lines(runs: Iterable[Run]) -> list[list[Run]]:
    lines: list[list[Run]] = [[]]
    for run in runs:
        if "\n" not in run.text:
            lines[-1].append(run)
            continue
        first, *others = run.text.split("\n")
        lines[-1].append(replace(run, text=first))
        lines += [[replace(run, text=text)] for text in others]
    return lines


def _paragraph(runs: Sequence[Run], kind: BlockKind, style: Style) -> Paragraph:
    text = tidy("".join(run.text for run in runs))
    size = max(runs, key=lambda run: len(run.text.strip())).size
    return Paragraph(text, kind, replace(style, emphasis=_emphasis(runs), scale=size))


def _emphasis(runs: Sequence[Run]) -> int:
    """Where the opening emphatic run ends. A number or a quote mark may stand before it."""
    seen, end = "", 0
    for run in runs:
        seen += run.text
        if not run.text.strip():
            continue
        if run.emphatic:
            end = len(seen)
        elif not _is_preamble(tidy(seen)):
            break
    return len(tidy(seen[:end]))


def _is_preamble(text: str) -> bool:
    text = text.rstrip('"“‘ ')
    return len(text) < 20 and (not text or any(is_marker(text + end) for end in ("", ")", "1")))


def _is_number(text: str, beside: Paragraph) -> bool:
    bare = _BARE_NUMBER.fullmatch(text) is not None and beside.text[0].isalpha()
    return bare or is_marker(text)


def _numbered(number: Paragraph, body: Paragraph) -> Paragraph:
    lead = len(number.text) + 1 + body.style.emphasis
    emphasis = lead if body.style.emphasis else number.style.emphasis
    style = replace(body.style, emphasis=emphasis, indent=number.style.indent, centered=False)
    return Paragraph(f"{number.text} {body.text}", body.kind, style)


def _holds_running_text(cell: Sequence[Paragraph]) -> bool:
    if any(paragraph.kind is BlockKind.TABLE_ROW for paragraph in cell):
        return True
    long = sum(len(paragraph.text) for paragraph in cell) > _LONGEST_DATA_CELL
    return len(cell) > 1 and (long or any(MARKER.match(paragraph.text) for paragraph in cell))
