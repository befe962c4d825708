"""Word's automatic numbering. The file stores no "5.1(a)"; it has to be counted out again.

A paragraph names a list (`w:num`) and a level. Lists are instances of a definition
(`w:abstractNum`), and all instances of one definition share one count: a new instance goes on
counting unless it overrides a level's start, which it does once, when that level is first used.
"""

import re
from dataclasses import dataclass, field

from veridict.documents.docx.package import Element, W, child, children, integer, is_on, value
from veridict.documents.docx.styles import ParagraphFormat, Styles
from veridict.documents.numerals import numeral

_PLACEHOLDER = re.compile(r"%([1-9])")
_LONGEST_TEMPLATE = 200
_CHECKBOXES = {"☐": "☐", "☒": "☒", "\uf0a8": "☐", "\uf0fe": "☒", "\uf0fd": "☒"}


@dataclass(frozen=True, slots=True)
class Label:
    text: str
    level: int
    format: ParagraphFormat


@dataclass(frozen=True, slots=True)
class _Level:
    template: str
    numeral: str
    start: int
    restart_after: int
    """It restarts after an item of this level or an outer one, counting from 1. Never, if 0."""
    is_legal: bool
    """Legal numbering shows every level in digits: Article IV has Section 4.01."""
    style: str | None
    format: ParagraphFormat


@dataclass(slots=True)
class _List:
    levels: dict[int, _Level]
    counts: dict[int, int]
    pending_starts: dict[int, int] = field(default_factory=dict)


class Numbering:
    def __init__(self, root: Element | None, styles: Styles) -> None:
        self._styles = styles
        self._instances = {integer(n.get(W + "numId")): n for n in children(root, "num")}
        self._definitions = {d.get(W + "abstractNumId"): d for d in children(root, "abstractNum")}
        self._counts: dict[str | None, dict[int, int]] = {}
        self._lists: dict[int, _List] = {}

    def next_label(self, paragraph: ParagraphFormat) -> Label | None:
        """Counts the paragraph in its list, if it is in one."""
        if not paragraph.list_id or paragraph.list_id not in self._instances:
            return None
        items = self._list(paragraph.list_id)
        depth = _depth(paragraph, items)
        if depth not in items.levels:
            return None
        _count(items, depth)
        return Label(_text(items, depth), depth + 1, items.levels[depth].format)

    def _list(self, list_id: int) -> _List:
        if list_id not in self._lists:
            instance = self._instances[list_id]
            definition = self._definition_id(instance)
            elements = list(children(self._definitions.get(definition), "lvl"))
            levels = {_index(level): _level(level, _index(level)) for level in elements}
            items = _List(levels, self._counts.setdefault(definition, {}))
            for override in children(instance, "lvlOverride"):
                _apply(override, items)
            self._lists[list_id] = items
        return self._lists[list_id]

    def _definition_id(self, instance: Element) -> str | None:
        """A definition may only name a list style, whose own list has the real one."""
        definition = value(instance, "abstractNumId")
        link = value(self._definitions.get(definition), "numStyleLink")
        if link is None:
            return definition
        owners = (key for key, d in self._definitions.items() if value(d, "styleLink") == link)
        linked = self._instances.get(self._styles.named(link).list_id)
        return next(owners, None) or value(linked, "abstractNumId")


def _index(element: Element) -> int:
    return integer(element.get(W + "ilvl")) or 0


def _level(element: Element, depth: int) -> _Level:
    restart = integer(value(element, "lvlRestart"))
    # A format newer than the standard is wrapped, with a standard one as its fallback.
    formats = [format.get(W + "val") for format in element.iter(W + "numFmt")]
    return _Level(
        template=(value(element, "lvlText") or "")[:_LONGEST_TEMPLATE],
        numeral=(formats[-1] if formats else None) or "decimal",
        start=integer(value(element, "start")) or 0,
        restart_after=depth if restart is None else min(restart, depth),
        is_legal=is_on(child(element, "isLgl")),
        style=value(element, "pStyle"),
        format=ParagraphFormat().under(child(element, "pPr")),
    )


def _apply(override: Element, items: _List) -> None:
    depth = _index(override)
    if (level := child(override, "lvl")) is not None:
        items.levels[depth] = _level(level, depth)
    if (start := integer(value(override, "startOverride"))) is not None:
        items.pending_starts[depth] = start


def _depth(paragraph: ParagraphFormat, items: _List) -> int:
    if paragraph.list_level is not None:
        return paragraph.list_level
    linked = {level.style: depth for depth, level in items.levels.items()}
    return next((linked[style] for style in paragraph.styles if style in linked), 0)


def _count(items: _List, depth: int) -> None:
    counts = items.counts
    for index, level in items.levels.items():
        if index > depth:
            if depth < level.restart_after:
                counts.pop(index, None)
        elif index in items.pending_starts and (index == depth or index not in counts):
            counts[index] = items.pending_starts.pop(index)
        elif index not in counts:  # An outer level that was skipped counts as used.
            counts[index] = level.start
        elif index == depth:
            counts[index] += 1


def _text(items: _List, depth: int) -> str:
    own = items.levels[depth]
    if own.numeral == "bullet":
        return _CHECKBOXES.get(own.template, "•") if own.template.strip() else ""

    def number(placeholder: re.Match[str]) -> str:
        index = int(placeholder[1]) - 1
        if (level := items.levels.get(index)) is None:
            return ""
        in_digits = own.is_legal and level.numeral != "decimalZero"
        return numeral(
            items.counts.get(index, level.start), "decimal" if in_digits else level.numeral
        )

    return _PLACEHOLDER.sub(number, own.template)
