"""A workbook that is made in memory, and gives the same bytes for the same content."""

from datetime import datetime
from io import BytesIO
from typing import Self

from xlsxwriter import Workbook

from veridict.reports.chart.looks import DEFAULT_FONT, Looks
from veridict.reports.chart.sheet import Sheet

# A workbook must carry a date, so it gets the zip format's own zero.
_UNDATED = datetime(1980, 1, 1)

_OPTIONS = {
    "default_format_properties": DEFAULT_FONT,
    # So that no contract text passes through the system's temporary folder.
    "in_memory": True,
    "strings_to_formulas": False,
    "strings_to_urls": False,
}


class Book:
    """`data` is ready when the `with` block ends."""

    def __init__(self, title: str) -> None:
        self._output = BytesIO()
        self._workbook = Workbook(self._output, _OPTIONS)
        self._workbook.set_properties({"title": title, "created": _UNDATED})
        self._looks = Looks(self._workbook)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._workbook.close()

    def sheet(self, name: str) -> Sheet:
        return Sheet(self._workbook, self._looks, name)

    @property
    def data(self) -> bytes:
        return self._output.getvalue()
