"""Exact one-sided binomial bounds (Clopper and Pearson)."""

from bisect import bisect_left
from math import exp, floor, lgamma, log, log1p

_HALVINGS = 40


def most_wrong(wrong: int, drawn: int, cells: int, risk: float) -> int:
    """The most wrong cells that there can be among `cells`, but for a chance of `risk`.

    Drawing without replacement varies less than the binomial does, so the bound is a safe one.
    """
    return max(wrong, min(floor(upper_bound(wrong, drawn, risk) * cells), wrong + cells - drawn))


def draws_needed(wrong: int, cells: int, wanted: float, risk: float) -> int:
    """The smallest sample that holds `wrong` errors and still supports the wanted share."""

    def suffices(drawn: int) -> bool:
        return drawn >= wrong and most_wrong(wrong, drawn, cells, risk) <= wanted * cells

    return bisect_left(range(cells), True, key=suffices)


def upper_bound(wrong: int, drawn: int, risk: float) -> float:
    """The rate of error at which so few errors would be seen with a chance of only `risk`."""
    if wrong >= drawn:
        return 1.0
    low, high = wrong / drawn, 1.0
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if _at_most(wrong, drawn, middle) > risk else (low, middle)
    return high


def _at_most(wrong: int, drawn: int, rate: float) -> float:
    ways = (lgamma(drawn + 1) - lgamma(n + 1) - lgamma(drawn - n + 1) for n in range(wrong + 1))
    return sum(exp(w + n * log(rate) + (drawn - n) * log1p(-rate)) for n, w in enumerate(ways))
