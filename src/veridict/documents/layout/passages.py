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

    @property
    def is_centered(self) -> bool:
        """In its column, or on the page: ragged text does not show where its margin is."""
        line, measures = self.fragment, self.column.measures
        before, after = line.left - measures.left, measures.right - line.right
        if min(before, after) < (8 if line.text[-1] in ".;," else 2) * line.size:
            return False
        off_page_centre = abs(line.left + line.right - self.column.sheet.width)
        return abs(before - after) < 2.5 * line.size or off_page_centre < 0.5 * line.size


@dataclass(slots=True)
class Passage:
    """A paragraph, which has one cell, or a table's row."""

    cells: list[list[PlacedLine]]
    kind: BlockKind = BlockKind.PARAGRAPH
