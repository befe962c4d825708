"""Lines on their way to becoming one block."""

from dataclasses import dataclass

from veridict.documents.layout.measures import Measures
from veridict.documents.layout.sheet import Fragment, Sheet
from veridict.documents.model import BlockKind


@dataclass(frozen=True, slots=True, eq=False)
class Column:
    sheet: Sheet
    measures: Measures


@dataclass(slots=True)
class PlacedLine:
    fragment: Fragment
    column: Column
    hanging: bool = False
    """It opens with a clause number that is set off from the text."""


@dataclass(slots=True)
class Passage:
    """A paragraph, which has one cell, or a table's row."""

    cells: list[list[PlacedLine]]
    kind: BlockKind = BlockKind.PARAGRAPH
