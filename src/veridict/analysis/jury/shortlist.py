"""Which passages deserve the encoder's time."""

import numpy as np
from numpy.typing import NDArray

from veridict.analysis.jury.linear import Scores

LENGTH = 4
_RULE_BONUS = 0.15
_FLOOR = -0.8
_WINDOW = 1.0
_FEWEST_READ = 16


def promise(linear: Scores, rules: Scores) -> Scores:
    """The two cheap scores as one, on the linear model's scale."""
    return (linear + _RULE_BONUS * rules).astype(np.float32)


def shortlist(scores: Scores, length: int = LENGTH, floor: float = _FLOOR) -> NDArray[np.bool_]:
    """For each provision, its few most promising passages, unless they are hopeless."""
    listed = np.zeros(scores.shape, bool)
    if len(scores):
        np.put_along_axis(listed, np.argsort(-scores, axis=0, kind="stable")[:length], True, axis=0)
        listed &= scores > np.maximum(floor, scores.max(axis=0) - _WINDOW)
    return listed


def reading_list(scores: Scores) -> NDArray[np.int64]:
    """The rows of every shortlisted passage, topped up so that a short contract is read whole."""
    likeliest = np.argsort(-scores.max(axis=1), kind="stable")[:_FEWEST_READ]
    return np.union1d(np.flatnonzero(shortlist(scores).any(axis=1)), likeliest)
