"""Ballots and their count."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Generic, TypeVar

V = TypeVar("V", bound=str | int | float | bool | None)


@dataclass(frozen=True)
class Ballot(Generic[V]):
    """One juror's answer. With every weight at 1 the count is the plain rule of MAKER."""

    juror: str
    value: V
    weight: float = 1.0


@dataclass(frozen=True)
class Tally(Generic[V]):
    """The ballots cast on one question, in order."""

    ballots: tuple[Ballot[V], ...] = ()

    def standings(self) -> list[tuple[V, float]]:
        """Each value with its total weight, the leader first. A tie keeps the earlier value."""
        totals: defaultdict[V, float] = defaultdict(float)
        for ballot in self.ballots:
            totals[ballot.value] += ballot.weight
        return sorted(totals.items(), key=lambda standing: -standing[1])

    @property
    def lead(self) -> float:
        """How far the leader is ahead of its nearest rival."""
        first, second, *_ = [total for _, total in self.standings()] + [0.0, 0.0]
        return first - second
