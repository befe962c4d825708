"""Turns the parser's stream of tags and text into paragraphs.

No tree is built. Old filings leave thousands of <font> tags open, and a tree that deep is cut
short without a word.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from veridict.documents import flags
from veridict.documents.html.css import BODY_POINTS, Declarations, Look, StyleSheet, breaks_page
from veridict.documents.html.lists import ListCounter
from veridict.documents.model import BlockKind, Flag, Style
from veridict.documents.page_breaks import PAGE_BREAK
from veridict.documents.paragraphs import Paragraph, Run, from_row, from_runs
from veridict.documents.text.wrapping import typed_paragraphs
from veridict.documents.wording import MARKER

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = frozenset({
    *_HEADINGS, "address", "article", "aside", "blockquote", "body", "caption", "center", "dd",
    "details", "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header",
    "hr", "legend", "li", "main", "nav", "ol", "p", "pre", "section", "summary", "table", "td",
    "th", "tr", "ul",
})  # fmt: skip
_NOT_CONTENT = frozenset({"script", "style", "title", "template", "xml", "nav"})
_WORD_FURNITURE = frozenset({"header", "footer", "comment", "comment-list"})
_FRAMES = frozenset({"iframe", "frame", "embed", "object"})
_TYPED_INPUTS = frozenset({"text", "date", "number", "email"})
_SOURCE_NEWLINES = str.maketrans("\r\n\f", "   ")
_FEWEST_HIDDEN_WORDS = 5

Cells = list[list[Paragraph]]


@dataclass(slots=True)
class _Head:
    """A table's first row, if that is all <th> cells."""

    cells: Cells = field(default_factory=list)
    is_closed: bool = False

    def named(self, row: Cells) -> set[int]:
        """A row with another number of cells has some that span, so its columns are not known."""
        is_alike = len(row) == len(self.cells)
        return {column for column, cell in enumerate(self.cells) if cell} if is_alike else set()


@dataclass(slots=True)
class _Element:
    """An open element, with what it inherits."""

    look: Look = field(default_factory=Look)
    ignored: bool = False
    heading: int | None = None
    counter: ListCounter | None = None
    output: list[Paragraph] = field(default_factory=list)
    """Where its paragraphs go: to the page, or to the table cell that it is in."""
    row: Cells | None = None
    head: _Head | None = None
    block: "_Element | None" = None
    """The nearest block around an inline element."""
    breaks_after: bool = False


class Flow:
    """A target for lxml's HTML parser."""

    def __init__(self, sheet: StyleSheet) -> None:
        self.flags: dict[Flag, None] = {}
        self.pictures: list[Mapping[str, str]] = []
        self._sheet = sheet
        self._open = [_Element()]
        self._runs: list[Run] = []
        self._typed = False
        self._label = ""
        self._hidden_words = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        css = self._sheet.declarations(tag, attributes)
        element = self._child(self._open[-1], tag, attributes, css)
        if element.block is None or breaks_page(css, "before"):
            self._end_paragraph()
        self._open.append(element)
        if breaks_page(css, "before"):
            self._break_page()
        if css.get("mso-element") == "comment":
            self.flags[flags.COMMENTS] = None
        if tag == "li" and element.counter and not element.look.hidden:
            self._label = element.counter.label(attributes, css)
        self._start_special(tag, attributes, element)

    def end(self, tag: str) -> None:
        if len(self._open) == 1:
            return
        element = self._open[-1]
        if element.block is None:
            self._end_paragraph()
        self._open.pop()
        parent = self._open[-1]
        if tag == "li":
            self._label = ""
        elif tag == "tr":  # Text in a row but in no cell is shown above the row.
            row, head = element.row or [], element.head or _Head()
            parent.output += [*element.output, *from_row(row, head.named(row))]
            head.is_closed = True
        if element.breaks_after:
            self._end_paragraph()
            self._break_page()

    def data(self, text: str) -> None:
        element = self._open[-1]
        look = element.look
        if element.ignored:
            return
        if look.hidden:
            self._hidden_words += len(text.split())
        elif look.struck:
            if text.strip():
                self.flags[flags.STRUCK_TEXT] = None
        else:
            self._typed |= look.preformatted and "\n" in text
            text = text if look.preformatted else text.translate(_SOURCE_NEWLINES)
            self._runs.append(Run(text, look.emphatic, look.size / BODY_POINTS, look.raised))

    def close(self) -> list[Paragraph]:
        self._end_paragraph()
        if self._hidden_words >= _FEWEST_HIDDEN_WORDS:
            self.flags[flags.HIDDEN_TEXT] = None
        return self._open[0].output

    def _child(
        self, parent: _Element, tag: str, attributes: Mapping[str, str], css: Declarations
    ) -> _Element:
        is_block = tag in _BLOCKS or css.get("display") == "block"
        element = _Element(
            look=parent.look.under(css),
            ignored=parent.ignored or _is_not_content(tag, attributes, css),
            heading=_HEADINGS.get(tag, parent.heading),
            counter=parent.counter,
            output=parent.output,
            row=parent.row,
            head=_Head() if tag == "table" else parent.head,
            block=None if is_block else parent.block or parent,
            breaks_after=breaks_page(css, "after") or tag == "hr",
        )
        if tag in ("ol", "ul"):
            element.counter = ListCounter.open(tag, attributes, self._sheet, parent.counter)
        elif tag == "tr":
            element.output, element.row = [], []
        elif tag in ("td", "th") and parent.row is not None:
            element.output = []
            parent.row.append(element.output)
            if tag == "th" and parent.head and not parent.head.is_closed:
                parent.head.cells.append(element.output)
        return element

    def _start_special(self, tag: str, attributes: Mapping[str, str], element: _Element) -> None:
        if element.ignored or element.look.hidden:
            return
        if tag == "br":
            self._runs.append(Run("\n"))
        elif tag in ("ins", "del"):
            self.flags[flags.TRACKED_CHANGES] = None
        elif tag == "img":
            self.pictures.append(dict(attributes))
        elif tag in _FRAMES:
            self.flags[flags.UNREAD_INSERT] = None
        elif tag == "input":
            self.data(_input_text(attributes))

    def _break_page(self) -> None:
        if self._open[-1].row is None:
            self._open[0].output.append(PAGE_BREAK)

    def _end_paragraph(self) -> None:
        runs, self._runs = self._runs, []
        typed, self._typed = self._typed, False
        text = "".join(run.text for run in runs)
        if not text.strip():
            return
        element = self._open[-1].block or self._open[-1]
        label, self._label = self._label, ""
        if label and not MARKER.match(text.lstrip()):
            runs.insert(0, Run(f"{label} "))
        if typed:
            element.output += typed_paragraphs("".join(run.text for run in runs))
            return
        look = element.look
        indent = round(max(0.0, look.margin + look.first_line), 1)
        style = Style(indent=indent, centered=look.centered, level=element.heading)
        kind = BlockKind.HEADING if element.heading else BlockKind.PARAGRAPH
        element.output += from_runs(runs, kind, style)


def _is_not_content(tag: str, attributes: Mapping[str, str], css: Declarations) -> bool:
    if tag == "option":
        return "selected" not in attributes
    from_word = (css.get("mso-element"), css.get("mso-special-character"))
    return tag in _NOT_CONTENT or not _WORD_FURNITURE.isdisjoint(from_word)


def _input_text(attributes: Mapping[str, str]) -> str:
    """A portal's order form shows its terms in filled-in fields and ticked boxes."""
    kind = attributes.get("type", "text").lower()
    if kind in ("checkbox", "radio"):
        return "☒ " if "checked" in attributes else "☐ "
    return attributes.get("value", "") if kind in _TYPED_INPUTS else ""
