"""As much of CSS as it takes to know how text looks, and whether it shows at all."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

Declarations = Mapping[str, str]

_STYLE_SHEET = re.compile(r"<style\b[^<>]*>((?:[^<]|<(?!/?style))*+)", re.IGNORECASE)
_COMMENT = re.compile(r"/\*(?:[^*]|\*(?!/))*+(?:\*/)?|<!--|-->")
_BRACE = re.compile(r"([{}])")
_SIMPLE_SELECTOR = re.compile(r"[a-z0-9]*(?:[.#][\w-]+)?")
_NESTED_LIST = re.compile(r"ol(?:[\s>]+(?:ol|li))*[\s>]+ol")
_NAME = re.compile(r"[.#][\w-]+")
_VISIBILITY = ("display", "visibility", "opacity")
_LENGTH = re.compile(r"(-?\d{0,6}\.?\d{1,6})\s*(pt|px|in|cm|mm|r?em|%)?")
_POINTS = {"pt": 1.0, "px": 0.75, "in": 72.0, "cm": 28.35, "mm": 2.835, None: 0.75}
BODY_POINTS = 12.0
_PAGE_WIDTH_POINTS = 468.0
_FONT_TAG_POINTS = {"1": 7.5, "2": 10.0, "3": 12.0, "4": 13.5, "5": 18.0, "6": 24.0, "7": 36.0}
_BOLD = ("bold", "600", "700", "800", "900")

_BROWSER_DEFAULTS = """
    b, strong, h1, h2, h3, h4, h5, h6 { font-weight: bold }
    i, em { font-style: italic }
    u { text-decoration: underline }
    s, strike, del { text-decoration: line-through }
    pre, xmp, listing { white-space: pre }
    blockquote, ol, ul, dd { margin-left: 30pt }
    sup { vertical-align: super }
    center { text-align: center }
    table { text-align: left }
"""


@dataclass(frozen=True, slots=True)
class Look:
    """What an element inherits from those around it."""

    bold: bool = False
    italic: bool = False
    underlined: bool = False
    struck: bool = False
    hidden: bool = False
    raised: bool = False
    preformatted: bool = False
    centered: bool = False
    size: float = BODY_POINTS
    margin: float = 0.0
    first_line: float = 0.0

    @property
    def emphatic(self) -> bool:
        return self.bold or self.italic or self.underlined

    def under(self, css: Declarations) -> "Look":
        if not css:
            return self
        font = css.get("font", "")
        weight = css.get("font-weight", "bold" if "bold" in font else "")
        slant = css.get("font-style", "italic" if "italic" in font else "")
        lines = css.get("text-decoration", "") + css.get("text-decoration-line", "")
        size = _points(css.get("font-size", font), self.size, self.size)
        margins = (css.get(side, "") for side in ("margin-left", "padding-left"))
        align = css.get("text-align")
        return replace(
            self,
            bold=weight.startswith(_BOLD) if weight else self.bold,
            italic=slant != "normal" if slant else self.italic,
            underlined=self.underlined or "underline" in lines,
            struck=self.struck or "line-through" in lines,
            hidden=self.hidden or _hides(css),
            raised=self.raised or css.get("vertical-align") == "super",
            preformatted=self.preformatted or css.get("white-space", "").startswith("pre"),
            centered=align == "center" if align else self.centered,
            size=size,
            margin=self.margin + sum(_points(side, _PAGE_WIDTH_POINTS, 0.0) for side in margins),
            first_line=_points(css.get("text-indent", ""), _PAGE_WIDTH_POINTS, self.first_line),
        )


class StyleSheet:
    """The page's own rules with a simple selector: `p`, `.note`, `p.note` or `#note`."""

    def __init__(self, markup: str) -> None:
        self._rules: dict[str, dict[str, str]] = {}
        self._sometimes_shown: set[str] = set()
        self._nested_lists: dict[int, dict[str, str]] = {}
        self.numbers_in_full = False
        """Whether items show their parents' numbers too, as in "2.1", by way of `counters()`."""
        for sheet in (_BROWSER_DEFAULTS, *_STYLE_SHEET.findall(markup)):
            self._add_rules(_COMMENT.sub("", sheet))
        # A folded section or a tab is shown by a rule too complex for us. In doubt, it is read.
        for selector, css in self._rules.items():
            if self._sometimes_shown.intersection(_NAME.findall(selector)):
                for name in _VISIBILITY:
                    css.pop(name, None)

    def declarations(self, tag: str, attributes: Mapping[str, str]) -> Declarations:
        css = dict(self._rules.get(tag, {}))
        if "align" in attributes and tag != "table":
            css["text-align"] = attributes["align"].lower()
        if tag == "font" and attributes.get("size") in _FONT_TAG_POINTS:
            css["font-size"] = f"{_FONT_TAG_POINTS[attributes['size']]}pt"
        if "hidden" in attributes:
            css["display"] = "none"
        if "class" in attributes or "id" in attributes:
            names = [f".{name}" for name in attributes.get("class", "").lower().split()]
            names += [f"#{attributes['id'].lower()}"] if "id" in attributes else []
            for selector in (*names, *(tag + name for name in names)):
                css.update(self._rules.get(selector, {}))
        css.update(_parse(attributes.get("style", "")))
        return css

    def for_list(self, depth: int) -> Declarations:
        """What rules such as `ol ol` say of a list inside this many others, itself included."""
        deepest = max((nesting for nesting in self._nested_lists if nesting <= depth), default=0)
        return self._nested_lists.get(deepest, {})

    def _add_rules(self, sheet: str) -> None:
        depth, selectors, text = 0, "", ""
        for token in _BRACE.split(sheet):
            if token == "{":
                depth, selectors = depth + 1, text
            elif token == "}":
                for selector in selectors.lower().split(","):
                    self._add_rule(selector.strip(), _parse(text), is_conditional=depth != 1)
                depth, selectors = max(0, depth - 1), ""
            else:
                text = token

    def _add_rule(self, selector: str, css: Declarations, is_conditional: bool) -> None:
        self.numbers_in_full |= "counters(" in css.get("content", "") and "li" in selector
        if not is_conditional and _NESTED_LIST.fullmatch(selector):
            self._nested_lists.setdefault(selector.count("ol"), {}).update(css)
        elif not is_conditional and _SIMPLE_SELECTOR.fullmatch(selector):
            self._rules.setdefault(selector, {}).update(css)
        elif not _hides(css) and any(name in css for name in _VISIBILITY):
            self._sometimes_shown.update(_NAME.findall(selector))


def breaks_page(css: Declarations, side: str) -> bool:
    return css.get(f"page-break-{side}", css.get(f"break-{side}")) in ("always", "page")


@lru_cache(maxsize=1024)
def _parse(style: str) -> Declarations:
    pairs = (part.partition(":") for part in style.lower().replace("!important", "").split(";"))
    return {name.strip(): value.strip() for name, colon, value in pairs if colon}


def _hides(css: Declarations) -> bool:
    return (
        css.get("display") == "none"
        or css.get("visibility") == "hidden"
        or css.get("opacity") in ("0", "0.0")
    )


def _points(value: str, whole: float, default: float) -> float:
    length = _LENGTH.search(value) if value else None
    if not length:
        return default
    relative = {"%": whole / 100, "em": BODY_POINTS, "rem": BODY_POINTS}
    return float(length[1]) * (relative.get(length[2]) or _POINTS[length[2]])
