"""Weighs the jurors against each other, from scores that none of them was trained on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import lightgbm
import numpy as np
from sklearn.linear_model import LogisticRegression

from training.jury.examples import KEYS, Example
from veridict.analysis.jury.context import context
from veridict.analysis.jury.hearing import Hearing
from veridict.analysis.jury.jurors import READERS, Weights
from veridict.analysis.jury.trees import Trees

_WRITTEN_FOR_READERS = 0.02
_WRITTEN_FOR_TREES = 0.3
"""A model-labelled cell counts for this much of a lawyer's. The readers are weighed on real
contracts; the trees also learn whom to believe about a few sentences with nothing around them."""
_TREES = 250
_RISING = {
    "first",
    "second",
    "third",
    "linear",
    "encoder",
    "rules",
    "undenied",
    "expected",
    "neighbours",
}
_FALLING = {"rival"}


@dataclass(frozen=True)
class Case:
    """A contract with its out-of-fold scores."""

    example: Example
    hearing: Hearing

    def importance(self, if_written: float) -> np.ndarray:
        by_lawyers = self.example.by_lawyers
        return by_lawyers * 1.0 if by_lawyers.any() else np.full(len(KEYS), if_written)


def fit_weights(cases: Sequence[Case]) -> Weights:
    present = np.concatenate([case.example.present for case in cases])
    importance = np.concatenate([case.importance(_WRITTEN_FOR_READERS) for case in cases])
    slopes, offsets, odds = [], [], []
    for read in READERS.values():
        best = np.concatenate([read(case.hearing).max(axis=0) for case in cases])
        slope, offset = _own_odds(best, present, importance)
        slopes.append(slope)
        offsets.append(offset)
        odds.append(slope * best + np.tile(offset, len(cases)))
    joint = LogisticRegression(fit_intercept=False).fit(np.column_stack(odds), present, importance)
    shares = joint.coef_[0]
    weights = Weights(shares * slopes, shares[:, None] * offsets, _flatten([]))
    rows = np.concatenate([weights.context_rows(case.hearing) for case in cases])
    importance = np.concatenate([case.importance(_WRITTEN_FOR_TREES) for case in cases])
    directions = [(name in _RISING) - (name in _FALLING) for name in context(cases[0].hearing)]
    return replace(weights, trees=_boost(rows, present, importance, [0, *directions]))


def _own_odds(
    best: np.ndarray, present: np.ndarray, importance: np.ndarray
) -> tuple[float, np.ndarray]:
    """One juror's calibration: a shared slope, and offsets drawn towards each other."""
    provision = np.tile(np.eye(len(KEYS)), (len(best) // len(KEYS), 1))
    scale = 5 / best.std()  # large, so that the penalty falls on the offsets alone
    model = LogisticRegression(C=0.2, max_iter=500)
    model.fit(np.column_stack([scale * best, provision]), present, importance)
    return scale * model.coef_[0, 0], model.coef_[0, 1:] + model.intercept_[0]


def _boost(
    rows: np.ndarray, present: np.ndarray, importance: np.ndarray, directions: list[int]
) -> Trees:
    """Trees that correct the odds so far, which stand in the first column."""
    settings = {
        "objective": "binary",
        "learning_rate": 0.04,
        "num_leaves": 8,
        "min_sum_hessian_in_leaf": 5,
        "lambda_l2": 10,
        "feature_fraction": 0.6,
        "monotone_constraints": directions,
        "seed": 0,
        "deterministic": True,
        "num_threads": 1,
        "verbose": -1,
    }
    data = lightgbm.Dataset(rows, present, weight=importance, init_score=rows[:, 0].copy())
    model = lightgbm.train(settings, data, num_boost_round=_TREES).dump_model()
    return _flatten([tree["tree_structure"] for tree in model["tree_info"]])


def _flatten(trees: list[dict]) -> Trees:
    nodes: list[tuple[int, float, int, int, float]] = []

    def add(node: dict) -> int:
        if "leaf_value" in node:
            nodes.append((-1, 0.0, len(nodes), len(nodes), node["leaf_value"]))
        else:
            left, right = add(node["left_child"]), add(node["right_child"])
            nodes.append((node["split_feature"], node["threshold"], left, right, 0.0))
        return len(nodes) - 1

    roots = np.int32([add(tree) for tree in trees])
    feature, threshold, left, right, value = np.reshape(nodes, (-1, 5)).T
    return Trees(roots, np.int32(feature), threshold, np.int32(left), np.int32(right), value)
