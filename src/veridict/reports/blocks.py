"""A paper as headings, paragraphs and tables, which Word, PDF and HTML each set in their own way.

Every word and figure is here, and none in a renderer, so the three forms cannot disagree.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from veridict.reports.wording import legible

_LONG_CELL = 1400
_SHORT_TABLE = 10


class Look(StrEnum):
    PLAIN = "plain"
    STRONG = "strong"
    QUIET = "quiet"
    CITATION = "citation"
    CRITICAL = "critical"
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"
    DOUBT = "doubt"
    ALERT = "alert"


class Role(StrEnum):
    BODY = "body"
    NOTE = "note"
    QUOTE = "quote"
    NOTICE = "notice"
    LEGEND = "legend"
    TITLE = "title"
    SUBTITLE = "subtitle"


@dataclass(frozen=True, slots=True)
class Run:
    text: str
    look: Look = Look.PLAIN
    href: str | None = None
    """An anchor after "#", or an address in the workspace, which only HTML follows."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", legible(self.text.replace("\r\n", "\n")))


@dataclass(frozen=True, slots=True)
class Paragraph:
    runs: tuple[Run, ...]
    role: Role = Role.BODY
    keep: bool = False
    """Whether it stays on one page with what follows."""
    anchor: str | None = None
    kind: Literal["paragraph"] = "paragraph"


@dataclass(frozen=True, slots=True)
class Heading:
    text: str
    level: int = 1
    anchor: str | None = None
    """Letters, digits and underscores, at most 40."""
    new_page: bool = False
    kind: Literal["heading"] = "heading"

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", legible(self.text))


@dataclass(frozen=True, slots=True)
class Segment:
    share: float
    colour: str


@dataclass(frozen=True, slots=True)
class Bar:
    """Fills the width of its cell when the shares add up to 1."""

    segments: tuple[Segment, ...]
    description: str
    kind: Literal["bar"] = "bar"


Cell = tuple[Paragraph | Bar, ...]
Content = str | Run | Paragraph | Bar | Sequence[Paragraph | Bar]


@dataclass(frozen=True, slots=True)
class Column:
    head: str
    width: float
    """Relative to the other columns."""
    figures: bool = False


@dataclass(frozen=True, slots=True)
class Table:
    columns: tuple[Column, ...]
    rows: tuple[tuple[Cell, ...], ...]
    headed: bool
    together: bool
    """Whether it is short enough to stay on one page."""
    kind: Literal["table"] = "table"


@dataclass(frozen=True, slots=True)
class Contents:
    """Stands for a list of the first-level headings that have an anchor."""

    title: str = "Contents"
    kind: Literal["contents"] = "contents"


Block = Heading | Paragraph | Table | Contents


@dataclass(frozen=True, slots=True)
class Paper:
    title: str
    blocks: tuple[Block, ...]
    header: str = ""
    footer: str = ""
    cover: bool = False
    """Whether the first page goes without the header and footer."""
    landscape: bool = False

    def parts(self) -> list[Heading]:
        return [b for b in self.blocks if isinstance(b, Heading) and b.level == 1 and b.anchor]


def paragraph(*parts: str | Run | None, role: Role = Role.BODY, keep: bool = False) -> Paragraph:
    runs = (Run(part) if isinstance(part, str) else part for part in parts if part)
    return Paragraph(tuple(runs), role, keep)


def note(*parts: str | Run | None) -> Paragraph:
    return paragraph(*parts, role=Role.NOTE)


def strong(text: str) -> Run:
    return Run(text, Look.STRONG)


def joined(runs: Iterable[Run], joint: str = ", ") -> list[Run]:
    return [part for run in runs for part in (Run(joint), run)][1:]


def table(columns: Sequence[Column], rows: Iterable[Sequence[Content]]) -> Table:
    """Columns with no heads make a table with no header row."""
    cells = tuple(tuple(map(_cell, row)) for row in rows)
    short = len(cells) <= _SHORT_TABLE and sum(map(_height, cells)) < _LONG_CELL // 2
    return Table(tuple(columns), cells, any(column.head for column in columns), short)


def _cell(content: Content) -> Cell:
    if isinstance(content, str | Run):
        return (paragraph(content),)
    return (content,) if isinstance(content, Paragraph | Bar) else tuple(content)


def fits_a_page(row: Sequence[Cell]) -> bool:
    """Only such a row may be kept whole: a taller one would be cut off at the foot of its page."""
    return _height(row) < _LONG_CELL


def _height(row: Sequence[Cell]) -> int:
    """In characters, with some added for each short last line."""
    paragraphs = ([item for item in cell if isinstance(item, Paragraph)] for cell in row)
    return max(sum(20 + sum(len(run.text) for run in p.runs) for p in own) for own in paragraphs)
