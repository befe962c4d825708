"""The numbers that a browser puts before list items. They are nowhere in the page's text."""

from collections.abc import Mapping
from dataclasses import dataclass

from veridict.documents.html.css import Declarations
from veridict.documents.numerals import numeral

_FORMATS = {
    "1": "decimal",
    "a": "lowerAlpha",
    "A": "upperAlpha",
    "i": "lowerRoman",
    "I": "upperRoman",
    "decimal": "decimal",
    "decimal-leading-zero": "decimalZero",
    "lower-alpha": "lowerAlpha",
    "lower-latin": "lowerAlpha",
    "upper-alpha": "upperAlpha",
    "upper-latin": "upperAlpha",
    "lower-roman": "lowerRoman",
    "upper-roman": "upperRoman",
    "none": "none",
}


@dataclass(slots=True)
class ListCounter:
    format: str
    next_number: int

    @classmethod
    def open(cls, tag: str, attributes: Mapping[str, str], css: Declarations) -> "ListCounter":
        format = _format(attributes, css) or ("decimal" if tag == "ol" else "bullet")
        return cls(format, _integer(attributes.get("start"), 1))

    def label(self, attributes: Mapping[str, str], css: Declarations) -> str:
        """The label of the next item, given its own attributes."""
        number = _integer(attributes.get("value"), self.next_number)
        self.next_number = number + 1
        format = _format(attributes, css) or self.format
        return {"bullet": "•", "none": ""}.get(format, f"{numeral(number, format)}.")


def _format(attributes: Mapping[str, str], css: Declarations) -> str | None:
    names = f"{css.get('list-style-type', '')} {css.get('list-style', '')}".split()
    return next((_FORMATS[n] for n in (*names, attributes.get("type")) if n in _FORMATS), None)


def _integer(text: str | None, default: int) -> int:
    try:
        return int(text or "")
    except ValueError:
        return default
