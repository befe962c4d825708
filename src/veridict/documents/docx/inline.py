"""The live text of one paragraph: what is left when every change is accepted."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from veridict.documents import flags
from veridict.documents.docx.fields import Fields, NumberField, without_result
from veridict.documents.docx.package import Element, W, child, local_name
from veridict.documents.docx.styles import ParagraphFormat, RunFormat, Styles
from veridict.documents.model import Flag
from veridict.documents.paragraphs import Run

_NOT_SHOWN = frozenset({"del", "moveFrom", "pPr", "rPr", "sdtPr", "sdtEndPr", "rt", "tblPr"})
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_ANCHORED = frozenset({"drawing", "pict", "object", "footnoteReference", "endnoteReference"})
_FORMULA_PARTS = {"num": ("(", ")"), "den": ("/(", ")"), "sup": ("^(", ")")}
"""What an equation shows by position alone. Without these marks, one over twelve reads "112"."""
_SYMBOLS = {
    ("wingdings", "A8"): "☐", ("wingdings", "6F"): "☐", ("wingdings", "71"): "☐",
    ("wingdings", "FE"): "☒", ("wingdings", "FD"): "☒", ("wingdings", "78"): "☒",
    ("wingdings", "FC"): "✓", ("wingdings 2", "A3"): "☐", ("wingdings 2", "52"): "☒",
    ("wingdings 2", "54"): "☒", ("symbol", "A3"): "≤", ("symbol", "B3"): "≥",
    ("symbol", "B4"): "×", ("symbol", "B1"): "±", ("symbol", "B7"): "•", ("symbol", "2D"): "-",
    ("symbol", "D2"): "®", ("symbol", "D3"): "©", ("symbol", "D4"): "™", ("symbol", "B0"): "°",
    ("wp typographicsymbols", "41"): "“", ("wp typographicsymbols", "40"): "”",
    ("wp typographicsymbols", "3D"): "’", ("wp typographicsymbols", "27"): "§",
}  # fmt: skip


@dataclass(slots=True)
class Content:
    runs: list[Run] = field(default_factory=list)
    anchored: list[Element] = field(default_factory=list)
    """Notes, text boxes and pictures. They are read after the paragraph, not in mid-sentence."""
    number_fields: dict[int, NumberField] = field(default_factory=dict)
    """By the index of the run that keeps their place."""
    lost_text: bool = False
    """Whether any of its text is struck out or hidden."""
    has_text: bool = False


def live(parent: Element, *names: str) -> Iterator[Element]:
    """The nearest descendants with these names, through whatever wraps them.

    Insertions, links, content controls and smart tags all wrap text. Looking through every
    wrapper, known or not, means that a new kind cannot hide any.
    """
    for element in parent:
        name = local_name(element)
        if name in names:
            yield element
        elif name == "AlternateContent":  # The same content, several times over.
            yield from next((found for way in element if (found := list(live(way, *names)))), [])
        elif name not in _NOT_SHOWN:
            yield from live(element, *names)


class InlineReader:
    def __init__(self, styles: Styles, fields: Fields, found: dict[Flag, None]) -> None:
        self._styles = styles
        self._fields = fields
        self._flags = found

    def read(self, parent: Element, format: ParagraphFormat, content: Content) -> None:
        for element in live(parent, "r", "fldSimple", *_FORMULA_PARTS):
            name = local_name(element)
            if name == "r":
                self._read_run(element, self._styles.run(child(element, "rPr"), format), content)
            elif name in _FORMULA_PARTS:
                before, after = _FORMULA_PARTS[name]
                self._add(before, format.run, content)
                self.read(element, format, content)
                self._add(after, format.run, content)
            elif len(element):
                self.read(element, format, content)
            else:
                self._add(without_result(element.get(W + "instr", "")), format.run, content)

    def _read_run(self, run: Element, format: RunFormat, content: Content) -> None:
        for element in live(run, "t", "sym", "fldChar", "instrText", *_CHARACTERS, *_ANCHORED):
            name = local_name(element)
            if name == "instrText":
                self._fields.instruct(element.text or "")
            elif name not in _ANCHORED:
                self._add(self._text(element, name), format, content)
            elif not (format.hidden or format.struck):
                content.anchored.append(element)

    def _text(self, element: Element, name: str) -> str | NumberField:
        if name == "t":
            return (element.text or "").replace("\n", " ")
        if name == "fldChar":
            return self._fields.mark(element)
        if name == "sym":
            font, code = element.get(W + "font", ""), element.get(W + "char", "")
            return _SYMBOLS.get((font.lower(), code[-2:].upper()), " ")
        return _CHARACTERS[name]

    def _add(self, shown: str | NumberField, format: RunFormat, content: Content) -> None:
        if not shown or self._fields.in_instruction:
            return
        text = shown if isinstance(shown, str) else "#"
        if not (format.hidden or format.struck or format.double_struck):
            if isinstance(shown, NumberField):
                content.number_fields[len(content.runs)] = shown
            content.runs.append(Run(text, format.emphatic, format.size, format.raised))
            content.has_text |= not text.isspace()
        elif text.strip():
            content.lost_text = True
            self._flags[flags.HIDDEN_TEXT if format.hidden else flags.STRUCK_TEXT] = None
