"""All that the page shows of one view."""

from collections.abc import Sequence
from dataclasses import dataclass

from starlette.datastructures import URL

from veridict.reports.outcomes import STRUCTURES
from veridict.reports.wording import NOT_FOUND
from veridict.server.web.pages.grid.address import Address
from veridict.server.web.pages.grid.headings import Heading, Nature
from veridict.server.web.pages.grid.labels import Chip, chips_of, filtered_columns, sorting_of
from veridict.server.web.pages.grid.lines import Line, Lines
from veridict.server.web.pages.grid.view import View
from veridict.service.access.permits import Permit
from veridict.service.board.sheet import Census, Leaf, Sheet, with_doubts
from veridict.service.discussion.reading import signs_on

PAGE = 50
_SHORT = 2 * len(NOT_FOUND)


@dataclass(frozen=True, slots=True)
class Column:
    heading: Heading
    caption: str
    """The small line over its name."""
    is_narrow: bool
    is_filtered: bool
    is_sorted: bool


@dataclass(frozen=True, slots=True)
class Table:
    view: View
    census: Census
    leaf: Leaf
    columns: Sequence[Column]
    lines: Sequence[Line]
    chips: Sequence[Chip]
    structure: str
    """Its name. Empty without a deal."""
    lost_a_filter: bool

    @property
    def url(self) -> URL:
        """Of this very page of rows."""
        offset = [str(self.leaf.offset)] if self.leaf.offset else []
        return URL(self.view.having("offset", *offset).url)

    @property
    def url_with_doubts(self) -> str:
        return self.view.filtered_as(with_doubts(self.view.selection)).url


def table_of(permit: Permit, sheet: Sheet, address: Address, is_busy: bool) -> Table:
    view = address.view
    leaf = sheet.leaf(view.selection, address.offset, PAGE, address.sought)
    structure, headings = view.structure or sheet.structure, view.shown
    discussed = signs_on(permit, [row.id for row in leaf.rows])
    maker = Lines(headings, structure, view.structure is None, discussed, is_busy)
    lines = [maker.of(row) for row in leaf.rows]
    named = STRUCTURES[structure] if structure else ""
    filtered, sorted_by = filtered_columns(view), sorting_of(view).column
    columns = [
        Column(
            heading=heading,
            caption=named if heading.nature is Nature.ACTION else _caption(heading, view),
            is_narrow=heading.nature is Nature.PROVISION and _are_short(lines, n - 1),
            is_filtered=heading.key in filtered,
            is_sorted=heading.key == sorted_by,
        )
        for n, heading in enumerate(headings)
    ]
    chips = list(chips_of(view))
    return Table(view, sheet.census, leaf, columns, lines, chips, named, address.lost_a_filter)


def _caption(heading: Heading, view: View) -> str:
    if heading.nature is Nature.FLAG and view.structure:
        return "Under the deal’s own structure"
    if heading.own:
        return "Own column"
    return heading.group if heading.nature in (Nature.PROVISION, Nature.TERM) else ""


def _are_short(lines: Sequence[Line], place: int) -> bool:
    """A column in which nothing was found gives its room to the others."""
    return all(len(line.cells[place].text) <= _SHORT for line in lines if line.cells)
