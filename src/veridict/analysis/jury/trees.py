"""Boosted decision trees as plain arrays."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, slots=True)
class Trees:
    """All nodes of all trees. A leaf has the feature -1 and is its own child."""

    roots: NDArray[np.int32]
    feature: NDArray[np.int32]
    threshold: NDArray[np.float64]
    left: NDArray[np.int32]
    right: NDArray[np.int32]
    value: NDArray[np.float64]

    def predict(self, rows: NDArray[np.float64]) -> NDArray[np.float64]:
        nodes = np.tile(self.roots, (len(rows), 1))
        while ((features := self.feature[nodes]) >= 0).any():
            low = np.take_along_axis(rows, features, axis=1) <= self.threshold[nodes]
            nodes = np.where(low, self.left[nodes], self.right[nodes])
        return np.asarray(self.value[nodes].sum(axis=1))
