"""A worksheet that is filled row by row, keeps text as text and stays within Excel's limits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from xlsxwriter import Workbook

from veridict.reports.chart.looks import Look, Looks
from veridict.reports.wording import legible

MAX_CHARACTERS = 32_767
MAX_LINKS = 65_530
MAX_TIP = 255
CUT_MARK = " [cut at Excel's limit for a cell]"

# Excel has no earlier date, and counts the first two months of 1900 wrongly.
_FIRST_DATE = date(1900, 3, 1)

Value = str | int | float | date


@dataclass(frozen=True, slots=True)
class Column:
    heading: str
    width: float
    group: str = ""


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
        self._width = 0

    def start(self, columns: Sequence[Column], frozen_columns: int = 0) -> None:
        """Writes the headings, under a band of group names if the columns have any."""
        for index, column in enumerate(columns):
            self.worksheet.set_column(index, index, column.width)
        if any(column.group for column in columns):
            self._band(columns)
        self._heading_row, self._width = self._row, len(columns)
        self.worksheet.set_row(self._row, 32)
        self.add(Entry(column.heading, Look.HEADING) for column in columns)
        self.worksheet.freeze_panes(self._row, frozen_columns)
        self.worksheet.repeat_rows(0, self._heading_row)
        self.worksheet.hide_gridlines(2)
        self.worksheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        self.worksheet.set_landscape()
        self.worksheet.set_margins(left=0.4, right=0.4, top=0.5, bottom=0.65)
        self.worksheet.set_footer("&L&8Contract review: &A&R&8Page &P of &N")

    def add(self, entries: Iterable[Entry]) -> None:
        for column, entry in enumerate(entries):
            self._write(column, entry)
        self._row += 1

    def next_row_link(self) -> str:
        return f"internal:'{self.name}'!A{self._row + 1}"

    def add_filters(self) -> None:
        self.worksheet.autofilter(self._heading_row, 0, self._row - 1, self._width - 1)

    def print_one_page_wide(self) -> None:
        self.worksheet.fit_to_pages(1, 0)

    def _band(self, columns: Sequence[Column]) -> None:
        """Each group folds away behind its first column."""
        first = 0
        for group, members in groupby(columns, lambda column: column.group):
            last = first + len(list(members)) - 1
            self.worksheet.merge_range(0, first, 0, last, "", self._looks.get(Look.BAND))
            self._write(first, Entry(group, Look.BAND))
            for index in range(first + 1, last + 1) if first else ():
                self.worksheet.set_column(index, index, columns[index].width, None, {"level": 1})
            first = last + 1
        self.worksheet.outline_settings(True, True, False)
        self.worksheet.set_row(0, 20)
        self._row += 1

    def _write(self, column: int, entry: Entry) -> None:
        value = entry.value
        style = self._looks.get(entry.look, entry.number_format)
        if entry.link:
            self._link(column, entry.link, entry.tip, style)
        if isinstance(value, int | float):
            self.worksheet.write_number(self._row, column, value, style)
        elif isinstance(value, date) and value >= _FIRST_DATE:
            self.worksheet.write_datetime(self._row, column, value, style)
        else:
            self._write_text(column, _fitted(legible(str(value)), MAX_CHARACTERS, CUT_MARK), style)

    def _write_text(self, column: int, text: str, style: object) -> None:
        # xlsxwriter takes a string of this shape for ready-made rich text and does not escape it.
        if text.startswith("<r>") and text.endswith("</r>"):
            self.worksheet.write_rich_string(
                self._row, column, text[:1], text[1:2], text[2:], style
            )
        else:
            self.worksheet.write_string(self._row, column, text, style)

    def _link(self, column: int, link: str, tip: str | None, style: object) -> None:
        if self._links == MAX_LINKS:
            self.links_dropped += 1
            return
        self._links += 1
        tip = _fitted(legible(tip), MAX_TIP, "…") if tip else None
        self.worksheet.write_url(self._row, column, link, style, "", tip)


def _fitted(text: str, limit: int, mark: str) -> str:
    """Excel counts in UTF-16 units, so an emoji takes two places."""
    if len(text) * 2 <= limit or len(units := text.encode("utf-16-le")) <= limit * 2:
        return text
    return units[: (limit - len(mark)) * 2].decode("utf-16-le", "ignore") + mark
