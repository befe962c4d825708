"""Choosing k, and measuring error, from labelled decisions.

Jurors err together, so the voting formula cannot give the error of a jury. Decisions within one
group (a contract) also err together, so the group is the unit throughout.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

_RESAMPLES = 2000


@dataclass(frozen=True, slots=True)
class Share:
    """`count` of `total`, with a 95% interval. The figures are None when the total is zero."""

    count: int
    total: int
    value: float | None
    low: float | None
    high: float | None


def least_lead(
    leads: NDArray[np.float64],
    wrong: NDArray[np.bool_],
    groups: NDArray[np.int64],
    max_error: float,
) -> float | None:
    """The smallest k for which the expected error of decisions with a lead of k is in bounds.

    As in conformal risk control, the count allows for one more group that goes badly: here, as
    badly as the worst one seen. None if the labels are too few to support any k.
    """
    order = np.argsort(-leads, kind="stable")
    errors_by_group = np.zeros(groups.max(initial=0) + 1, np.int64)
    errors, worst, k = 0, 1, None
    for place, index in enumerate(order, start=1):
        if wrong[index]:
            errors += 1
            errors_by_group[groups[index]] += 1
            worst = max(worst, int(errors_by_group[groups[index]]))
        last_of_its_lead = place == len(order) or leads[order[place]] < leads[index]
        if last_of_its_lead and errors + worst <= max_error * place:
            k = float(leads[index])
    return k


def share(counts: NDArray[np.int64], totals: NDArray[np.int64]) -> Share:
    """A pooled share from one count and total a group, with an interval from resampling groups.

    Resampling sees no spread in a handful of groups or where nothing went wrong, so the interval
    is never narrower than Wilson's for independent decisions.
    """
    count, total = int(counts.sum()), int(totals.sum())
    if not total:
        return Share(0, 0, None, None, None)
    rng = np.random.default_rng(0)
    draws = (rng.integers(len(counts), size=len(counts)) for _ in range(_RESAMPLES))
    shares = [counts[draw].sum() / size for draw in draws if (size := totals[draw].sum())]
    low, high = np.quantile(shares, [0.025, 0.975])
    wilson_low, wilson_high = _wilson(count, total)
    return Share(
        count, total, count / total, float(min(low, wilson_low)), float(max(high, wilson_high))
    )


def _wilson(count: int, total: int, z: float = 1.96) -> tuple[float, float]:
    centre = (count + z**2 / 2) / (total + z**2)
    half = z / (total + z**2) * (count * (total - count) / total + z**2 / 4) ** 0.5
    return max(0.0, centre - half), min(1.0, centre + half)
