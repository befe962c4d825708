"""Word's fields: an instruction that is never shown, then the result that is."""

import re
from dataclasses import dataclass, replace

from veridict.documents.docx.numbering import Numbering
from veridict.documents.docx.package import Element, W, child, children, integer, is_on, value
from veridict.documents.docx.styles import ParagraphFormat

_NUMBER_FIELD = re.compile(r"\s*(?:LISTNUM|AUTONUM(?:LGL)?)\b", re.IGNORECASE)
_LEVEL_SWITCH = re.compile(r"\\l\s*\"?([1-9])")


@dataclass(slots=True)
class _Field:
    form_value: str
    instruction: str = ""
    has_result: bool = False


@dataclass(frozen=True, slots=True)
class NumberField:
    """A clause number that Word works out as it shows the page, and so never stores."""

    instruction: str


class Fields:
    """Follows fields as they open, nest and close. One may span many paragraphs."""

    def __init__(self, numbering: Numbering) -> None:
        self._numbering = numbering
        self._open: list[_Field] = []
        self._instructing = 0
        self._automatic_number = 0
        self._last_listed = ParagraphFormat()

    @property
    def in_instruction(self) -> bool:
        return self._instructing > 0

    def begin_paragraph(self, format: ParagraphFormat) -> None:
        if format.list_id:
            self._last_listed = format
        # A field that lost its end must not swallow the rest of the contract.
        self._open = [field for field in self._open[-8:] if field.has_result]
        self._instructing = 0

    def instruct(self, text: str) -> None:
        if self._open:
            self._open[-1].instruction += text

    def mark(self, element: Element) -> str | NumberField:
        """Takes a `w:fldChar`, and gives what Word shows for a field that stores no result."""
        kind = element.get(W + "fldCharType")
        if kind == "begin":
            self._open.append(_Field(_form_value(child(element, "ffData"))))
            self._instructing += 1
            return ""
        if not self._open:
            return ""
        field = self._open.pop() if kind == "end" else self._open[-1]
        if field.has_result:
            return ""
        field.has_result = True
        self._instructing -= 1
        return field.form_value or (without_result(field.instruction) if kind == "end" else "")

    def count(self, field: NumberField) -> str:
        if "AUTONUM" in field.instruction.upper():
            self._automatic_number += 1
            return f"{self._automatic_number}."
        switch = _LEVEL_SWITCH.search(field.instruction)
        level = int(switch[1]) - 1 if switch else (self._last_listed.list_level or 0) + 1
        label = self._numbering.next_label(replace(self._last_listed, list_level=level))
        return label.text if label else ""


def without_result(instruction: str) -> str | NumberField:
    return NumberField(instruction) if _NUMBER_FIELD.match(instruction) else ""


def _form_value(form: Element | None) -> str:
    if (box := child(form, "checkBox")) is not None:
        checked = child(box, "checked")
        return "☒" if is_on(child(box, "default") if checked is None else checked) else "☐"
    menu = child(form, "ddList")
    choices = [entry.get(W + "val", "") for entry in children(menu, "listEntry")]
    chosen = integer(value(menu, "result") or value(menu, "default")) or 0
    return choices[chosen] if 0 <= chosen < len(choices) else ""
