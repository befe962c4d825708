"""MAKER's model of first-to-ahead-by-k (Meyerson et al., arXiv 2511.09030).

`p` is the chance that one vote is right. The formulas assume that votes are independent, which
real ones are not: use them to plan the work, and labelled decisions to state an error.
"""

import math


def chance_right(p: float, k: int, steps: int = 1) -> float:
    """The chance that every one of `steps` decisions is right."""
    return math.exp(-steps * math.log1p(_odds_against(p) ** k))


def least_k(p: float, steps: int, target: float) -> int:
    """The smallest k at which all of `steps` decisions are right with chance `target`."""
    if steps < 1 or not 0 < target < 1:
        raise ValueError("there must be a step, and a target between 0 and 1")
    allowed = math.expm1(-math.log(target) / steps)
    return max(1, math.ceil(math.log(allowed) / math.log(_odds_against(p))))


def expected_calls(p: float, k: int, valid: float = 1.0) -> float:
    """The calls for one decision, when only the share `valid` of replies become votes."""
    if not 0 < valid <= 1:
        raise ValueError("the share of valid replies must be above 0 and at most 1")
    return k * (2 * chance_right(p, k) - 1) / (valid * (2 * p - 1))


def _odds_against(p: float) -> float:
    if not 0.5 < p < 1:
        raise ValueError("a vote must be right more than half the time, and not always")
    return (1 - p) / p
