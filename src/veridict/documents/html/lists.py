"""The numbers that a browser puts before list items. They are nowhere in the page's text."""

from collections.abc import Mapping
from dataclasses import dataclass

from veridict.documents.html.css import Declarations, StyleSheet
from veridict.documents.numerals import numeral

_DEEPEST_FULL_NUMBER = 9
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
    number: int
    """Of the latest item."""
    depth: int
    """How many numbered lists it is in, itself included."""
    prefix: str = ""

    @classmethod
    def open(
        cls, tag: str, attributes: Mapping[str, str], sheet: StyleSheet, outer: "ListCounter | None"
    ) -> "ListCounter":
        depth = (outer.depth if outer else 0) + (tag == "ol")
        before_first = _integer(attributes.get("start"), 1) - 1
        css = sheet.declarations(tag, attributes)
        if tag != "ol":
            return cls(_format(attributes, css) or "bullet", before_first, depth)
        if sheet.numbers_in_full and "type" not in attributes:
            inside = outer and outer.format == "decimal" and depth <= _DEEPEST_FULL_NUMBER
            prefix = f"{outer.prefix}{outer.number}." if outer and inside else ""
            return cls("decimal", before_first, depth, prefix)
        own_style = "style" in attributes or "class" in attributes
        nested = sheet.for_list(depth)
        format = _format(attributes, {**nested, **css} if own_style else {**css, **nested})
        return cls(format or "decimal", before_first, depth)

    def label(self, attributes: Mapping[str, str], css: Declarations) -> str:
        """The label of the next item, given its own attributes."""
        self.number = _integer(attributes.get("value"), self.number + 1)
        if self.prefix:
            return f"{self.prefix}{self.number}"
        format = _format(attributes, css) or self.format
        return {"bullet": "•", "none": ""}.get(format, f"{numeral(self.number, format)}.")


def _format(attributes: Mapping[str, str], css: Declarations) -> str | None:
    names = f"{css.get('list-style-type', '')} {css.get('list-style', '')}".split()
    return next((_FORMATS[n] for n in (*names, attributes.get("type")) if n in _FORMATS), None)


def _integer(text: str | None, default: int) -> int:
    try:
        return int(text or "")
    except ValueError:
        return default
