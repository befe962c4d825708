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
_SHORT = 200.0
"""Added to each squared length, so that one telling word cannot carry a short fragment."""


@dataclass(frozen=True, slots=True)
class Vectors:
    """Sparse TF-IDF vectors as (row, column, value) triples, sorted by row."""

    rows: NDArray[np.int64]
    columns: NDArray[np.int64]
    values: NDArray[np.float32]
    known: int
    unknown: int
    """How many of the words and pairs were, and were not, in the vocabulary."""


@dataclass(frozen=True, slots=True)
class Vocabulary:
    keys: NDArray[np.uint64]
    """Sorted."""
    idf: NDArray[np.float32]

    def vectorise(self, features: Features) -> Vectors:
        columns = np.searchsorted(self.keys, features.keys).clip(max=len(self.keys) - 1)
        known = self.keys[columns] == features.keys
        cells = np.sort(features.rows[known] * len(self.keys) + columns[known])
        rows, columns = np.divmod(cells[np.diff(cells, prepend=-1) > 0], len(self.keys))
        values = self.idf[columns]
        values /= np.sqrt(np.bincount(rows, values**2) + _SHORT)[rows]
        return Vectors(rows, columns, values, len(cells), len(known) - len(cells))

    def profile(self, uses: NDArray[np.int64]) -> NDArray[np.float32]:
        """A whole contract as a unit vector, from the number of passages with each feature."""
        profile = np.log1p(uses, dtype=np.float32) * self.idf
        return np.asarray(profile / (np.linalg.norm(profile) or 1.0), np.float32)


@dataclass(frozen=True, slots=True)
class Skim:
    """What the linear model makes of one contract."""

    scores: Scores
    expected: NDArray[np.float32]
    """By provision: how much more often than usual contracts worded like this one have it."""
    familiarity: float
    """The share of its words and word pairs that training saw."""


@dataclass(frozen=True, slots=True)
class LinearModel:
    """Both matrices have a row for each feature and a column for each provision."""

    vocabulary: Vocabulary
    weights: NDArray[np.float32]
    bias: NDArray[np.float32]
    contract_weights: NDArray[np.float32]

    def skim(self, passages: Sequence[Passage]) -> Skim:
        scores = np.tile(self.bias, (len(passages), 1))
        uses = np.zeros(len(self.weights), np.int64)
        known = unknown = 0
        for first in range(0, len(passages), _BATCH):
            vectors = self.vocabulary.vectorise(extract(passages[first : first + _BATCH]))
            rows, starts = np.unique(vectors.rows, return_index=True)
            terms = self.weights[vectors.columns] * vectors.values[:, None]
            scores[first + rows] += np.add.reduceat(terms, starts)
            uses += np.bincount(vectors.columns, minlength=len(uses))
            known, unknown = known + vectors.known, unknown + vectors.unknown
        expected = self.vocabulary.profile(uses) @ self.contract_weights
        return Skim(scores, expected, known / max(1, known + unknown))
