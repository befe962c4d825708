"""Finds the header of a revenue table, its column of names and the column of sums to use."""

import re
from dataclasses import dataclass
from itertools import zip_longest

from veridict.deal.revenue.amounts import is_amount
from veridict.deal.sheets import HEAD_ROWS, Row, Sheet, Value, text_of

_CUSTOMER = re.compile(r"\b(?:customers?|clients?|accounts?|debtors?|licensees?|subscribers?)\b")
_NAME = re.compile(rf"{_CUSTOMER.pattern}|\b(?:name|company|counterparty|entity)\b")
_NO_NAME = re.compile(r"\b(?:id|no|number|code|ref|type|since|manager|owner|segment)\b|#")
_REVENUE = re.compile(r"\b(?:revenues?|sales|turnover|arr|acv|billings?|billed|invoiced)\b")
_NO_SUM = re.compile(
    r"%|#|\b(?:share|percent\w*|pct|rank|id|no|number|code|count|units?|qty|seats|growth|change"
    r"|var\w*|delta|yoy|margin|costs?|cogs|profit|cumul\w*|since|zip|phone|days|term)\b"
)
_EXPECTED = re.compile(
    r"\b(?:budget\w*|forecast\w*|plan\w*|proj\w*|est\w*|target|ytd)\b|\d[befp]\b"
)
_WHOLE_YEAR = re.compile(r"\b(?:total|ltm|ttm|annual\w*)\b")
_PART_YEAR = re.compile(
    r"\b(?:q[1-4]|h[12]|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mrr|monthly)|\d{4}-\d\d-"
)
_YEAR = re.compile(r"(?<!\d)(?:20|fy ?'?|cy ?'?|(?<=20\d\d[/-]))(\d\d)(?![\d,.]|[/-]\d\d$)")
_PERIOD = re.compile(r"(?:fiscal |financial )?year|fy")


@dataclass(frozen=True, slots=True)
class Layout:
    header: int
    title: str
    """The sheet's name and all that stands above the header, in lower case."""
    labels: tuple[str, ...]
    names: int
    sums: int
    years: int | None
    """In a table with a row for each customer and year, the column of years."""
    currencies: int | None

    @property
    def is_plainly_revenue(self) -> bool:
        words = f"{self.title} {' '.join(self.labels).lower()}"
        return bool(_REVENUE.search(words) and _CUSTOMER.search(_plain(self.labels[self.names])))


def find_layout(sheet: Sheet, column: str | None = None) -> Layout | None:
    """`column` is the heading of the sums to use. By default it is the latest actual year."""
    for number, row in enumerate(sheet.rows[:HEAD_ROWS]):
        body = sheet.rows[number + 1 : number + 1 + HEAD_ROWS]
        labels = tuple(map(text_of, row))
        names = _names_column(labels, body)
        if names is None:
            continue
        years = next(
            (i for i, label in enumerate(labels) if _PERIOD.fullmatch(_plain(label))), None
        )
        offered = [
            i for i in _numeric_columns(body, names) if i < len(labels) and i not in (names, years)
        ]
        sums = _sums_column(labels, offered, column)
        if sums is not None:
            above = (text_of(cell) for title in sheet.rows[:number] for cell in title)
            title = _plain(" ".join([sheet.name, *above]))
            currencies = (
                i for i, label in enumerate(labels) if _plain(label) in ("currency", "ccy")
            )
            return Layout(number, title, labels, names, sums, years, next(currencies, None))
    return None


def year_in(label: str) -> int:
    return max(map(int, _YEAR.findall(_plain(label))), default=0)


def cell(row: Row, column: int) -> Value:
    return row[column] if column < len(row) else None


def _plain(label: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", label).lower().strip()


def _names_column(labels: tuple[str, ...], body: tuple[Row, ...]) -> int | None:
    named = [
        index
        for index, label in enumerate(map(_plain, labels))
        if _NAME.search(label)
        and not _NO_NAME.search(label)
        and len(label.split()) <= 3
        and any(cell(row, index) and not is_amount(cell(row, index)) for row in body)
    ]
    return min(named, key=lambda index: not _CUSTOMER.search(_plain(labels[index])), default=None)


def _numeric_columns(body: tuple[Row, ...], names: int) -> list[int]:
    columns = zip_longest(*(row for row in body if cell(row, names)))
    return [
        index
        for index, values in enumerate(columns)
        if 2 * sum(map(is_amount, values)) >= max(1, sum(value is not None for value in values))
    ]


def _sums_column(labels: tuple[str, ...], offered: list[int], wanted: str | None) -> int | None:
    if wanted:
        return next((i for i in offered if _plain(labels[i]) == _plain(wanted)), None)

    def merit(index: int) -> tuple[bool, bool, int, bool, int]:
        label = _plain(labels[index])
        whole = bool(_WHOLE_YEAR.search(label)) or not _PART_YEAR.search(label)
        apt = bool(_REVENUE.search(label) or _WHOLE_YEAR.search(label))
        return whole, not _EXPECTED.search(label), year_in(label), apt, index

    usable = (i for i in offered if labels[i] and not _NO_SUM.search(_plain(labels[i])))
    return max(usable, key=merit, default=None)
