"""The room's contracts, the gravest first."""

from collections.abc import Iterable

from veridict.reports.digest import Row
from veridict.results.risk import Rating

# A contract that could not be judged must not sit among the harmless ones.
_ORDER = (
    *(Rating.CRITICAL, Rating.HIGH, None, Rating.UNDETERMINED),
    *(Rating.MEDIUM, Rating.LOW, Rating.NONE_FOUND),
)


def by_risk(rows: Iterable[Row]) -> list[Row]:
    return sorted(rows, key=_gravity)


def gravity(rating: Rating | None, score: float | None) -> tuple[int, float]:
    return _ORDER.index(rating), -(score or 0.0)


def _gravity(row: Row) -> tuple[int, float]:
    return gravity(row.risk.rating, row.risk.score) if row.risk else gravity(None, None)
