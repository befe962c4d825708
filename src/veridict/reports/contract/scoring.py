"""Scores and ratings, by the rule in scoring.toml."""

import math
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from pydantic import BaseModel

from veridict.analysis.agents.records import RiskArea, Severity
from veridict.analysis.provisions import provisions
from veridict.results.risk import Rating


class Rule(BaseModel):
    next_issues: int
    their_share: float
    same_matter: tuple[tuple[str, ...], ...]
    points: dict[Severity, float]
    categories: dict[str, RiskArea]


@cache
def rule() -> Rule:
    return Rule.model_validate(
        tomllib.loads((files("veridict.reports.contract") / "scoring.toml").read_text("utf-8"))
    )


def score(severities: Iterable[Severity], in_doubt: bool) -> float | None:
    """None in place of a zero that doubt leaves unproven."""
    points = sorted((rule().points[severity] for severity in severities), reverse=True)
    if not points:
        return None if in_doubt else 0.0
    exact = points[0] + rule().their_share * sum(points[1 : 1 + rule().next_issues])
    return math.floor(exact * 10 + 0.5) / 10  # A half rounds up, as it does by hand.


def rating(severities: Iterable[Severity], in_doubt: bool, well_read: bool) -> Rating:
    """Doubt never lowers a rating, and a poorly read contract is never rated low."""
    gravest = min(severities, key=lambda severity: severity.rank, default=None)
    if gravest is None:
        return Rating.UNDETERMINED if in_doubt or not well_read else Rating.NONE_FOUND
    if gravest is Severity.LOW and not well_read:
        return Rating.UNDETERMINED
    return Rating[gravest.name]


def category_of(provision: str) -> RiskArea:
    known = provisions().get(provision)
    return rule().categories[known.group] if known else RiskArea.LEGAL


def matter_of(key: str) -> str:
    """One name for all the risks and positions that are the same matter."""
    return next((keys[0] for keys in rule().same_matter if key in keys), key)
