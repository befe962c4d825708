"""A linear model over words and word pairs. It is quick enough to score every passage."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from veridict.analysis.jury.features import Features, extract
from veridict.analysis.jury.passages import Passage

Scores = NDArray[np.float32]
"""A row for each passage and a column for each provision of the catalogue."""

_BATCH = 500
_SAMPLE = 100
_SHORT = 200.0
"""Added to each squared length, so that one telling word cannot carry a short fragment."""


@dataclass(frozen=True, slots=True)
class Vectors:
    """Sparse TF-IDF vectors as (row, column, value) triples, sorted by row."""

    rows: NDArray[np.int64]
    columns: NDArray[np.int64]
    values: NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Vocabulary:
    keys: NDArray[np.uint64]
    """Sorted."""
    idf: NDArray[np.float32]

    def familiarity(self, passages: Sequence[Passage]) -> float:
        """The share of words and word pairs that training saw, in an even sample of passages."""
        _, known = self._look_up(extract(passages[:: 1 + len(passages) // _SAMPLE]))
        return float(known.mean()) if len(known) else 0.0

    def _look_up(self, features: Features) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
        columns = np.searchsorted(self.keys, features.keys).clip(max=len(self.keys) - 1)
        return columns, self.keys[columns] == features.keys

    def vectorise(self, features: Features) -> Vectors:
        columns, known = self._look_up(features)
        cells = np.sort(features.rows[known] * len(self.keys) + columns[known])
        rows, columns = np.divmod(cells[np.diff(cells, prepend=-1) > 0], len(self.keys))
        values = self.idf[columns]
        lengths = np.sqrt(np.bincount(rows, values**2) + _SHORT)
        return Vectors(rows, columns, (values / lengths[rows]).astype(np.float32))


@dataclass(frozen=True, slots=True)
class LinearModel:
    vocabulary: Vocabulary
    weights: NDArray[np.float32]
    """A row for each feature and a column for each provision."""
    bias: NDArray[np.float32]

    def score(self, passages: Sequence[Passage]) -> Scores:
        scores = np.tile(self.bias, (len(passages), 1))
        for first in range(0, len(passages), _BATCH):
            vectors = self.vocabulary.vectorise(extract(passages[first : first + _BATCH]))
            rows, starts = np.unique(vectors.rows, return_index=True)
            terms = self.weights[vectors.columns] * vectors.values[:, None]
            scores[first + rows] += np.add.reduceat(terms, starts)
        return scores
