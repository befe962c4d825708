"""The models' weights: a logistic regression on their votes, on top of the built-in odds.

All the draws of all the models are fitted at once. So a model that repeats its own errors, another
model's or the built-in jury's shares one weight among those votes, and is not counted twice.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from veridict.analysis.findings import State
from veridict.panel.measurements import Weight
from veridict.panel.trials import Trial

_PRIOR = 2.0
"""Pulls each weight towards zero, which keeps it finite where a model made no mistake."""
_MOST_SWEEPS = 500
_LONGEST_STEP = 0.25
_CLOSE = 1e-5

Floats = NDArray[np.float64]


def fit_weights(models: Sequence[str], trials: Sequence[Trial]) -> Mapping[str, Weight]:
    votes = np.array([_votes(models, trial) for trial in trials], float)
    odds = np.array([_built_in_odds(trial) for trial in trials], float)
    present = np.array([trial.truth is State.FOUND for trial in trials], float)
    fitted = _fit(votes.reshape(len(trials), 2 * len(models)), odds, present).round(3)
    return {
        model: Weight(found=found, not_found=not_found)
        for model, (found, not_found) in zip(models, fitted.reshape(-1, 2).tolist(), strict=True)
    }


def _votes(models: Sequence[str], trial: Trial) -> list[tuple[int, int]]:
    """Two weights a model: "found" comes with a quote, "not found" only from what it was shown."""
    answers = map(trial.answers, models)
    return [(given.count(State.FOUND), -given.count(State.NOT_FOUND)) for given in answers]


def _built_in_odds(trial: Trial) -> float:
    ballots = trial.finding.tally.ballots
    return sum(b.weight if b.value == State.FOUND else -b.weight for b in ballots)


def _fit(votes: Floats, odds: Floats, present: Floats) -> Floats:
    """Newton's method on one weight at a time. None may go below zero."""
    weights = np.zeros(votes.shape[1])
    for _ in range(_MOST_SWEEPS):
        before = weights.copy()
        for index, column in enumerate(votes.T):
            chance = (1 + np.tanh((odds + votes @ weights) / 2)) / 2
            slope = column @ (present - chance) - _PRIOR * weights[index]
            curve = column**2 @ (chance * (1 - chance)) + _PRIOR
            step = np.clip(slope / curve, -_LONGEST_STEP, _LONGEST_STEP)
            weights[index] = max(0.0, weights[index] + step)
        if np.allclose(weights, before, rtol=0, atol=_CLOSE):
            break
    return weights
