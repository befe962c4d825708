"""Formatting as it is inherited: from the defaults, through the styles, to the text itself."""

from dataclasses import dataclass, replace
from typing import Any

from veridict.documents.docx.package import (
    Element,
    W,
    child,
    children,
    integer,
    is_on,
    local_name,
    value,
)

_SWITCHES = {
    "b": "bold",
    "i": "italic",
    "u": "underlined",
    "strike": "struck",
    "dstrike": "double_struck",
    "vanish": "hidden",
    "specVanish": "separator",
}
_BODY_OUTLINE_LEVEL = 9
_HEADING_LEVELS = {"title": 0} | {f"heading {level + 1}": level for level in range(9)}
_TWIPS_PER_POINT = 20
_USUAL_HALF_POINTS = 22


@dataclass(frozen=True, slots=True)
class RunFormat:
    bold: bool = False
    italic: bool = False
    underlined: bool = False
    struck: bool = False
    double_struck: bool = False
    hidden: bool = False
    raised: bool = False
    separator: bool = False
    """On a paragraph mark: Word's style separator, which runs a heading into its text."""
    half_points: int = 20

    @property
    def emphatic(self) -> bool:
        return self.bold or self.italic or self.underlined

    @property
    def size(self) -> float:
        return self.half_points / _USUAL_HALF_POINTS

    def under(self, properties: Element | None) -> "RunFormat":
        changes: dict[str, Any] = {}
        for setting in children(properties):
            name = local_name(setting)
            if name in _SWITCHES:
                changes[_SWITCHES[name]] = is_on(setting)
            elif name == "vertAlign":
                changes["raised"] = setting.get(W + "val") == "superscript"
            elif name == "sz" and (size := integer(setting.get(W + "val"))):
                changes["half_points"] = size
        return replace(self, **changes) if changes else self


@dataclass(frozen=True, slots=True)
class ParagraphFormat:
    styles: tuple[str, ...] = ()
    """The paragraph's style and those that it is based on, nearest first."""
    list_id: int | None = None
    list_level: int | None = None
    outline_level: int | None = None
    centered: bool = False
    left: int | None = None
    first_line: int | None = None
    run: RunFormat = RunFormat()

    @property
    def heading_level(self) -> int | None:
        level = self.outline_level
        return level + 1 if level is not None and level < _BODY_OUTLINE_LEVEL else None

    def indent(self, list_format: "ParagraphFormat") -> float:
        """Of the first line, in points. The list's level gives what the paragraph does not."""
        left = _first_given(self.left, list_format.left) or 0
        first_line = _first_given(self.first_line, list_format.first_line) or 0
        return max(0, left + first_line) / _TWIPS_PER_POINT

    def under(self, properties: Element | None) -> "ParagraphFormat":
        if properties is None:
            return self
        numbering, alignment = child(properties, "numPr"), value(properties, "jc")
        left = value(properties, "ind", "left") or value(properties, "ind", "start")
        hanging = integer(value(properties, "ind", "hanging"))
        first_line = -hanging if hanging else integer(value(properties, "ind", "firstLine"))
        outline_level = integer(value(properties, "outlineLvl"))
        return replace(
            self,
            list_id=_first_given(integer(value(numbering, "numId")), self.list_id),
            list_level=_first_given(integer(value(numbering, "ilvl")), self.list_level),
            outline_level=_first_given(outline_level, self.outline_level),
            centered=alignment == "center" if alignment else self.centered,
            left=_first_given(integer(left), self.left),
            first_line=_first_given(first_line, self.first_line),
        )


class Styles:
    def __init__(self, root: Element | None) -> None:
        self._styles = {style.get(W + "styleId", ""): style for style in children(root, "style")}
        defaults = child(root, "docDefaults")
        run = RunFormat().under(child(child(defaults, "rPrDefault"), "rPr"))
        self._base = ParagraphFormat(run=run).under(child(child(defaults, "pPrDefault"), "pPr"))
        self._default = next((name for name, s in self._styles.items() if _is_default(s)), "")
        self._resolved: dict[str, ParagraphFormat] = {}

    def paragraph(self, properties: Element | None) -> ParagraphFormat:
        return self.named(value(properties, "pStyle") or self._default).under(properties)

    def run(self, properties: Element | None, paragraph: ParagraphFormat) -> RunFormat:
        format = paragraph.run
        for name in reversed(self._ancestry(value(properties, "rStyle"))):
            format = format.under(child(self._styles[name], "rPr"))
        return format.under(properties)

    def named(self, name: str) -> ParagraphFormat:
        if name not in self._resolved:
            format = replace(self._base, styles=self._ancestry(name))
            for style in map(self._styles.__getitem__, reversed(format.styles)):
                level = _HEADING_LEVELS.get((value(style, "name") or "").lower())
                format = replace(
                    format,
                    outline_level=_first_given(level, format.outline_level),
                    run=format.run.under(child(style, "rPr")),
                ).under(child(style, "pPr"))
            self._resolved[name] = format
        return self._resolved[name]

    def _ancestry(self, name: str | None) -> tuple[str, ...]:
        names: dict[str, None] = {}
        while name is not None and name in self._styles and name not in names:
            names[name] = None
            name = value(self._styles[name], "basedOn")
        return tuple(names)


def _is_default(style: Element) -> bool:
    return style.get(W + "type") == "paragraph" and style.get(W + "default") in ("1", "true", "on")


def _first_given(own: int | None, inherited: int | None) -> int | None:
    return inherited if own is None else own
