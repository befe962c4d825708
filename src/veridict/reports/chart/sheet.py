"""A worksheet that is filled row by row, keeps text as text and stays within Excel's limits."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import cycle, groupby, pairwise
from math import ceil

from xlsxwriter import Workbook

from veridict.reports.chart.looks import Look, Looks
from veridict.reports.wording import legible

MAX_CHARACTERS = 32_767
MAX_LINKS = 65_530
MAX_TIP = 255
CUT_MARK = " [cut at Excel's limit for a cell]"

# Excel has no earlier date, and counts the first two months of 1900 wrongly.
_FIRST_DATE = date(1900, 3, 1)

# Landscape Letter paper, which is narrower than A4, in characters at this scale.
_PRINT_SCALE = 72
_PAGE_WIDTH = 172

# Not every program fits a row to its wrapped text, so heights are set from an estimate.
_LINE_POINTS = 12
_PADDING_POINTS = 5
_MAX_ROW_POINTS = 409
_FILL = 1.1
_CAPITALS_WIDER = 0.55
_CAPITAL = re.compile("[A-Z0-9]")

Value = str | int | float | date


@dataclass(frozen=True, slots=True)
class Column:
    heading: str
    width: float
    group: str = ""
    companion: bool = False
    """True for a column that belongs with the one before it, on paper too."""


@dataclass(slots=True)
class Entry:
    """The content of one cell."""

    value: Value
    look: Look = Look.PLAIN
    link: str | None = None
    """In xlsxwriter's form: "internal:Sheet!A1" or "external:relative/path"."""
    tip: str | None = None
    number_format: str = "General"


class Sheet:
    def __init__(self, workbook: Workbook, looks: Looks, name: str) -> None:
        self.name = name
        self.worksheet = workbook.add_worksheet(name)
        self.links_dropped = 0
        self._looks = looks
        self._links = 0
        self._row = 0
        self._heading_row = 0
        self._widths: list[float] = []

    def start(self, columns: Sequence[Column], frozen_columns: int = 0) -> None:
        """Writes the headings, under a band of group names if the columns have any."""
        self._widths = [column.width for column in columns]
        for index, width in enumerate(self._widths):
            self.worksheet.set_column(index, index, width)
        if any(column.group for column in columns):
            self._band(columns)
        self._heading_row = self._row
        self.add(Entry(column.heading, Look.HEADING) for column in columns)
        self.worksheet.set_row(self._heading_row, 40)
        self.worksheet.freeze_panes(self._row, frozen_columns)
        self.worksheet.repeat_rows(0, self._heading_row)
        self.worksheet.hide_gridlines(2)
        self.worksheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        self.worksheet.set_landscape()
        self.worksheet.set_margins(left=0.4, right=0.4, top=0.5, bottom=0.65)
        self.set_footer("")

    def set_footer(self, legend: str) -> None:
        self.worksheet.set_footer(f"&L&8Contract review: &A&C&8 {legend}&R&8Page &P of &N")

    def add(self, entries: Iterable[Entry]) -> None:
        lines = 1
        for column, entry in enumerate(entries):
            self._write(column, entry)
            if isinstance(entry.value, str) and len(entry.value) * 2 > self._widths[column]:
                lines = max(lines, _lines(entry.value, self._widths[column]))
        height = min(lines * _LINE_POINTS + _PADDING_POINTS, _MAX_ROW_POINTS)
        self.worksheet.set_row(self._row, height)
        self._row += 1

    def next_row_link(self) -> str:
        return f"internal:'{self.name}'!A{self._row + 1}"

    def add_filters(self) -> None:
        self.worksheet.autofilter(self._heading_row, 0, self._row - 1, len(self._widths) - 1)

    def print_one_page_wide(self) -> None:
        self.worksheet.fit_to_pages(1, 0)

    def print_across_pages(self, columns: Sequence[Column], repeated: int) -> None:
        """Repeats the first columns on each page, and breaks only before a main column."""
        room = _PAGE_WIDTH - sum(column.width for column in columns[:repeated])
        starts = [i for i in range(repeated, len(columns)) if not columns[i].companion]
        breaks, used = [], 0.0
        for start, end in pairwise([*starts, len(columns)]):
            width = sum(column.width for column in columns[start:end])
            if used + width > room:
                breaks.append(start)
                used = 0
            used += width
        self.worksheet.repeat_columns(0, repeated - 1)
        self.worksheet.set_v_pagebreaks(breaks)
        self.worksheet.set_print_scale(_PRINT_SCALE)

    def _band(self, columns: Sequence[Column]) -> None:
        """Names the group over each main column. A group folds away behind its first one."""
        looks = cycle((Look.BAND, Look.OTHER_BAND))
        entries: list[Entry] = []
        for group, members in groupby(columns, lambda column: column.group):
            look, first = next(looks), len(entries)
            for index, column in enumerate(members, first):
                if first and index > first:
                    self.worksheet.set_column(index, index, column.width, None, {"level": 1})
                entries.append(Entry("" if column.companion else group, look))
        self.worksheet.outline_settings(True, True, False)
        self.add(entries)
        self.worksheet.set_row(0, 20)

    def _write(self, column: int, entry: Entry) -> None:
        value = entry.value
        style = self._looks.get(entry.look, entry.number_format)
        if entry.link:
            self._link(column, entry, style)
        if isinstance(value, int | float):
            self.worksheet.write_number(self._row, column, value, style)
        elif isinstance(value, date) and value.toordinal() >= _FIRST_DATE.toordinal():
            self.worksheet.write_datetime(self._row, column, value, style)
        else:
            self._write_text(column, _fitted(legible(str(value)), MAX_CHARACTERS, CUT_MARK), style)

    def _write_text(self, column: int, text: str, style: object) -> None:
        if not text:
            self.worksheet.write_blank(self._row, column, None, style)
        # xlsxwriter takes a string of this shape for ready-made rich text and does not escape it.
        elif text.startswith("<r>") and text.endswith("</r>"):
            self.worksheet.write_rich_string(
                self._row, column, text[:1], text[1:2], text[2:], style
            )
        else:
            self.worksheet.write_string(self._row, column, text, style)

    def _link(self, column: int, entry: Entry, style: object) -> None:
        if self._links == MAX_LINKS:
            self.links_dropped += 1
            return
        self._links += 1
        label, tip = (
            _fitted(legible(str(s or "")), MAX_TIP, "…") for s in (entry.value, entry.tip)
        )
        self.worksheet.write_url(self._row, column, entry.link, style, label, tip)


def grouped(groups: Mapping[str, Mapping[str, float]]) -> Iterator[Column]:
    """From each group's headings and widths. A group stays together on paper."""
    for group, widths in groups.items():
        for index, (heading, width) in enumerate(widths.items()):
            yield Column(heading, width, group, companion=index > 0)


def _lines(text: str, width: float) -> int:
    """How many lines a text takes in a column, erring on the side of more."""
    capitals = len(_CAPITAL.findall(text[:80])) / min(len(text), 80)
    per_line = width * _FILL / (1 + capitals * _CAPITALS_WIDER)
    return sum(ceil(len(line) / per_line) for line in text.split("\n"))


def _fitted(text: str, limit: int, mark: str) -> str:
    """Excel counts in UTF-16 units, so an emoji takes two places."""
    if len(text) * 2 <= limit or len(units := text.encode("utf-16-le")) <= limit * 2:
        return text
    return units[: (limit - len(mark)) * 2].decode("utf-16-le", "ignore") + mark
