"""The orders in which the grid can be read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from veridict.analysis.agents.records import Severity
from veridict.reports.outcomes import ACTIONS
from veridict.results.columns import ColumnValue
from veridict.results.dates import Life
from veridict.results.positions import Structure
from veridict.service.board.briefs import Brief
from veridict.service.board.rows import Row, folded
from veridict.service.board.snapshot import Board

_Key = tuple[float | str, ...]

STRENGTH = {action: n for n, action in enumerate(ACTIONS)}
_DAYS = {"hours": 1 / 24, "business_days": 7 / 5, "weeks": 7, "months": 365 / 12, "years": 365}
_DIGITS = re.compile(r"\d[\d,]*")
_LAST_CHARACTER = 0x10FFFF


class Sort(StrEnum):
    RISK = "risk"
    """The gravest flag, then the strongest action, then the largest value."""
    VALUE = "value"
    ACTION = "action"
    OPEN = "open"
    COUNTERPARTY = "counterparty"
    TITLE = "title"
    CONTRACT_TYPE = "contract_type"
    PATH = "path"


@dataclass(frozen=True, slots=True)
class ByExpiry:
    """The soonest first, and what has ended last."""


@dataclass(frozen=True, slots=True)
class ByProvision:
    """Found, with like answers together; then not ruled out; then not found."""

    key: str


@dataclass(frozen=True, slots=True)
class ByColumn:
    """By the typed value. A cell without one comes after those with one, either way."""

    key: str
    descending: bool = False


Order = Sort | ByExpiry | ByProvision | ByColumn


def in_order(board: Board, order: Order, structure: Structure | None) -> Sequence[Row]:
    under = structure if order in (Sort.RISK, Sort.ACTION) else None
    return board.in_order((order, under), lambda row: _key(row, order, under))


def _key(row: Row, order: Order, structure: Structure | None) -> _Key:
    match order:
        case ByExpiry():
            expiry = row.tenure.expiry
            ended = row.status in (Life.EXPIRED, Life.TERMINATED)
            return ended, expiry is None, expiry.toordinal() if expiry else 0
        case ByProvision(key):
            brief = row.cell(key)
            return _standing(brief), _natural(brief.answer)
        case ByColumn(key, descending):
            brief, value = row.column(key), row.values.get(key)
            if not (brief.found and value):
                return 1, _standing(brief)
            return 0, *_size(value, descending)
        case Sort():
            return _usual_key(row, order, structure)


def _usual_key(row: Row, sort: Sort, structure: Structure | None) -> _Key:
    """What could not be read must not sit among the harmless."""
    strength = STRENGTH[row.results[structure].action] if structure else 0
    size = -row.value.amount if row.value else 0.0
    match sort:
        case Sort.RISK:
            gravest = row.severity.rank if row.severity else len(Severity)
            return Severity.HIGH.rank + 0.5 if row.unreadable else gravest, strength, size
        case Sort.VALUE:
            return row.value is None, size
        case Sort.ACTION:
            return strength, size
        case Sort.OPEN:
            return (-len(row.points),)
        case Sort.PATH:
            return (folded(row.documents[0].path),)
        case Sort.COUNTERPARTY | Sort.TITLE | Sort.CONTRACT_TYPE:
            name = getattr(row, sort)
            return not name, folded(name or "")


def _standing(brief: Brief) -> int:
    return 0 if brief.found else 1 if brief.open else 2


def _size(value: ColumnValue, descending: bool) -> _Key:
    """A column may hold both figures and words, which cannot be compared."""
    if not isinstance(value.exact, str):
        size = value.exact * _DAYS.get(value.unit or "", 1)
        return 0, -size if descending else size
    words = _natural(value.exact)
    return 1, "".join(chr(_LAST_CHARACTER - ord(c)) for c in f"{words}\0") if descending else words


def _natural(text: str) -> str:
    """So that 90 days comes before 120."""
    return _DIGITS.sub(lambda digits: digits[0].replace(",", "").zfill(15), folded(text))
