"""A revenue table as accountants save it: titles, several years, totals and notes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from veridict.analysis.terms.quantities.money import currency_in
from veridict.deal.engagement import GivenFile
from veridict.deal.names import company_key
from veridict.deal.revenue.amounts import may_be_thousands, read_amounts
from veridict.deal.revenue.layout import Layout, cell, find_layout, year_in
from veridict.deal.sheets import Row, read_sheets, text_of
from veridict.errors import InputError

_TOTAL = re.compile(
    r"(?:grand |sub-? ?)?totals?(?:\W*$| ?[-–:(]| (?:of |for |net |all )?"
    r"(?:revenue|sales|turnover|arr|top|customers?|clients?|\d))|sum\W*$|.* (?:sub-?)?total\W*$"
)
_REST = re.compile(
    r"(?:all )?(?:other|remaining|misc\w*|long tail)s?"
    r"(?: (?:\d+ )?(?:customers?|clients?|accounts?|revenue))?(?: \(.*\))?"
)
_SCALES = {
    1e3: re.compile(
        r"thousands|(?<![\d,.])['’]?000['’]?s?\b|(?:[$€£]|usd|eur|gbp) ?k\b|\bk(?:usd|eur|€)"
    ),
    1e6: re.compile(r"millions|(?:[$€£]|usd|eur|gbp) ?(?:m|mm|mn)\b"),
}
_ROUNDING = 1.005


@dataclass(frozen=True, slots=True)
class RevenueTable:
    source: str
    column: str
    currency: str | None
    customers: dict[str, float]
    total: float
    """With any revenue that the table does not break down."""
    notes: tuple[str, ...]


def looks_like_revenue(file: GivenFile) -> bool:
    try:
        layouts = map(find_layout, read_sheets(file, head_only=True))
    except InputError:
        return False
    return any(layout and layout.is_plainly_revenue for layout in layouts)


def read_revenue(file: GivenFile, column: str | None = None) -> RevenueTable:
    """Raises `InputError`, naming the file and the row."""
    found = [(layout, s) for s in read_sheets(file) if (layout := find_layout(s, column))]
    if not found:
        sums = f'the column "{column}"' if column else "a column of sums"
        raise InputError(
            f'{file.name} needs a header with a column such as "Customer", and {sums}.'
        )
    layout, sheet = max(found, key=lambda pair: (pair[0].is_plainly_revenue, year_in(pair[1].name)))
    rows, label = _latest(dict(list(enumerate(sheet.rows, start=1))[layout.header + 1 :]), layout)
    values = [cell(row, layout.sums) for row in rows.values()]
    words = f"{label} {layout.title}".lower()
    scale = next((scale for scale, pattern in _SCALES.items() if pattern.search(words)), 1)
    customers: dict[str, float] = {}
    spellings: dict[str, str] = {}
    stated = rest = 0.0
    for (number, row), amount in zip(rows.items(), read_amounts(values), strict=True):
        name = text_of(cell(row, layout.names))
        if not name or _TOTAL.match(name.lower()):
            stated = max(stated, (amount or 0) * scale) if _is_total(row) else stated
        elif amount is None:
            raise InputError(f"{file.name}, row {number}: the figure under {label} is not a sum.")
        elif _REST.fullmatch(name.lower()):
            rest += amount * scale
        elif cell(row, layout.sums) is not None:
            name = spellings.setdefault(company_key(name) or name, name)
            customers[name] = customers.get(name, 0) + amount * scale
    counted = rest + sum(customers.values())
    if not customers or counted <= 0:
        raise InputError(f"{file.name} has no revenue under {label}.")
    currency = _currency(file, layout, rows, " ".join([words, *map(text_of, values[:3])]))
    notes = _notes(counted, stated, may_be_thousands(values))
    total = stated if stated > counted * _ROUNDING else counted
    return RevenueTable(file.name, label, currency, customers, total, tuple(notes))


def _latest(rows: dict[int, Row], layout: Layout) -> tuple[dict[int, Row], str]:
    """The rows to add up, without the header where each printed page repeats it."""
    label, heading = layout.labels[layout.sums], layout.labels[layout.names]
    rows = {number: row for number, row in rows.items() if cell(row, layout.names) != heading}
    if layout.years is None:
        return rows, label
    years = {number: text_of(cell(row, layout.years)) for number, row in rows.items()}
    latest = max(years.values(), key=year_in)
    return {n: row for n, row in rows.items() if years[n] == latest}, f"{label}, {latest}"


def _is_total(row: Row) -> bool:
    return any(_TOTAL.match(text_of(value).lower()) for value in row)


def _currency(file: GivenFile, layout: Layout, rows: dict[int, Row], words: str) -> str | None:
    named = currency_in(layout.labels[layout.sums].lower())
    if named or layout.currencies is None:
        return named or currency_in(words.lower())
    codes = {text_of(cell(row, layout.currencies)).upper() for row in rows.values()} - {""}
    if len(codes) > 1:
        raise InputError(f"{file.name} mixes currencies. Add a column in one currency.")
    return next(iter(codes), None)


def _notes(counted: float, stated: float, doubtful: bool) -> Iterator[str]:
    if stated > counted * _ROUNDING:
        yield f"The rows explain {counted / stated:.0%} of the total. Shares are of the total."
    elif stated and counted > stated * _ROUNDING:
        yield "The rows add up to more than the table's total. Shares are of the rows."
    if doubtful:
        yield "A point before three digits was read as a decimal point. Check the sums."
