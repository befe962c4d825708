"""How cells look. Colour only repeats what a cell's words and type already say."""

from enum import Enum, auto

from xlsxwriter import Workbook

from veridict.reports.answers import Standing


class Look(Enum):
    PLAIN = auto()
    STRONG = auto()
    QUIET = auto()
    LINK = auto()
    FOUND = auto()
    OPEN = auto()
    UNSETTLED = auto()
    NOT_RULED_OUT = auto()
    ALERT = auto()
    HEADING = auto()
    BAND = auto()
    OTHER_BAND = auto()


LOOKS = {
    Standing.FOUND: Look.FOUND,
    Standing.OPEN_TERMS: Look.OPEN,
    Standing.PERHAPS_FOUND: Look.UNSETTLED,
    Standing.PERHAPS_ABSENT: Look.NOT_RULED_OUT,
    Standing.NOT_FOUND: Look.QUIET,
}

DEFAULT_FONT = {"font_name": "Arial", "font_size": 10}
"""Column widths are counted in this font, which every platform has or matches."""

_CELL = {
    **DEFAULT_FONT,
    "font_size": 9,
    "font_color": "#1C2430",
    "align": "left",
    "valign": "top",
    "text_wrap": True,
    "border": 1,
    "border_color": "#D9DDE3",
}
_BAND = {
    "bold": True,
    "valign": "vcenter",
    "font_color": "#FFFFFF",
    "text_wrap": False,
    "border": 0,
}
_PROPERTIES: dict[Look, dict[str, object]] = {
    Look.PLAIN: {},
    Look.STRONG: {"bold": True},
    Look.QUIET: {"font_color": "#6B7380"},
    Look.LINK: {"font_color": "#1F4E8C", "underline": 1},
    Look.FOUND: {"bg_color": "#EAF1FA"},
    Look.OPEN: {"bg_color": "#F1ECF9"},
    Look.UNSETTLED: {"bg_color": "#FFF4D9", "italic": True},
    Look.NOT_RULED_OUT: {"bg_color": "#FFFAEE", "font_color": "#7D5200", "italic": True},
    Look.ALERT: {"bg_color": "#FBE9E7", "font_color": "#8F2418"},
    Look.HEADING: {"bold": True, "bg_color": "#E6E9EE", "bottom_color": "#1F3350"},
    Look.BAND: {**_BAND, "bg_color": "#1F3350"},
    Look.OTHER_BAND: {**_BAND, "bg_color": "#46618A"},
}


class Looks:
    """A workbook's formats, each made once."""

    def __init__(self, workbook: Workbook) -> None:
        self._workbook = workbook
        self._formats: dict[tuple[Look, str], object] = {}

    def get(self, look: Look, number_format: str = "General") -> object:
        key = look, number_format
        if (found := self._formats.get(key)) is None:
            properties = {**_CELL, **_PROPERTIES[look], "num_format": number_format}
            found = self._formats[key] = self._workbook.add_format(properties)
        return found
