"""Many decisions in one spreadsheet, and the queue as such a sheet to fill in."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import cast

from veridict.deal.decisions.naming import slug
from veridict.deal.decisions.request import Decision, Verb
from veridict.deal.engagement import GivenFile
from veridict.deal.sheets import HEAD_ROWS, Sheet, read_sheets, text_of
from veridict.errors import InputError
from veridict.results.queue import Question

_ANSWERS = ("to", "terms", "quote", "number")
_TO_READ = ("reading", "reason", "words")
_COLUMNS = ("file", "about", *_TO_READ, "ruling", *_ANSWERS, "note", "by")
_FORMULA = ("=", "+", "-", "@")


def read_decisions(file: GivenFile) -> list[tuple[str, Decision]]:
    """Each with where it stands. A row with no ruling is one that was left for later."""
    rows = [row for sheet in read_sheets(file) for row in _rows(file.name, sheet)]
    decisions = [(place, _decision(place, row)) for place, row in rows if _is_filled_in(row)]
    if not decisions:
        raise InputError(
            f"{file.name} has no decision. It needs the columns ruling, file and about, and a row "
            "whose ruling is confirm, correct, dismiss or withdraw."
        )
    return decisions


def parse_terms(pairs: Iterable[str]) -> dict[str, str]:
    terms = {}
    for pair in filter(str.strip, pairs):
        name, equals, value = pair.partition("=")
        if not equals:
            raise InputError(f"'{pair.strip()}' is not a term and its value, as in days=30.")
        terms[name.strip()] = value.strip()
    return terms


def sheet_to_fill(questions: Iterable[Question]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for q in questions:
        cells = (q.path, q.about, q.answer, q.reason, q.evidence.quote if q.evidence else "")
        row = [f"'{cell}" if cell.lstrip().startswith(_FORMULA) else cell for cell in cells]
        writer.writerow(row + [""] * (len(_COLUMNS) - len(row)))
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8.


def _rows(name: str, sheet: Sheet) -> Iterator[tuple[str, dict[str, str]]]:
    header: list[str] = []
    for number, row in enumerate(sheet.rows, 1):
        cells = [text_of(value) for value in row]
        if (not header and number > HEAD_ROWS) or not any(cells):
            continue
        if {"ruling", "file", "about"} <= set(map(slug, cells)):
            header = list(map(slug, cells))
        elif header:
            place = ", ".join(filter(None, (name, sheet.name, f"row {number}")))
            if any(cells[len(header) :]):
                raise InputError(f"{place} has more cells than the header. Put quotes round text.")
            yield place, dict.fromkeys(_COLUMNS, "") | dict(zip(header, cells, strict=False))


def _is_filled_in(row: dict[str, str]) -> bool:
    return any(row[column] for column in ("ruling", *_ANSWERS))


def _decision(place: str, row: dict[str, str]) -> Decision:
    try:
        terms = parse_terms(row["terms"].split(";"))
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    file = row["file"]
    return Decision(
        cast(Verb, row["ruling"]),
        file[1:] if file.startswith("'") and file[1:].startswith(_FORMULA) else file,
        row["about"],
        to=row["to"],
        quote=row["quote"],
        terms=terms,
        number=parse_number(row["number"]),
        note=row["note"],
        by=row["by"],
    )


def parse_number(text: str) -> int | None:
    match = re.fullmatch(r"#?(\d{1,9})(?:\.0*)?", text)
    return int(match[1]) if match else None
