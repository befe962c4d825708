"""One contract before the jury: its passages, and what each model makes of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from veridict.analysis.jury.linear import Scores, Skim
from veridict.analysis.jury.passages import Passage
from veridict.analysis.jury.shortlist import promise, reading_list

UNREAD = -10.0
"""The encoder's lowest score, which also stands for passages that it was not shown."""
_ENCODER_SHARE = 0.11
_MOST_CANDIDATES = 6
_NEAR = 0.6
_PLAUSIBLE = -0.9


@dataclass(frozen=True)
class Hearing:
    """Needs at least one passage. The encoder runs only if a juror asks for its scores."""

    passages: Sequence[Passage]
    rules: Scores
    skim: Skim
    read_closely: Callable[[NDArray[np.int64]], Scores]
    """The encoder's scores for the passages in these rows."""

    @property
    def linear(self) -> Scores:
        return self.skim.scores

    @cached_property
    def encoder(self) -> Scores:
        rows = reading_list(promise(self.linear, self.rules))
        scores = np.full(self.linear.shape, UNREAD, np.float32)
        scores[rows] = np.maximum(self.read_closely(rows), UNREAD)
        return scores

    @cached_property
    def relevance(self) -> Scores:
        """All three scores as one, which ranks the evidence. Zero is about an even chance."""
        return (promise(self.linear, self.rules) + _ENCODER_SHARE * self.encoder).astype(np.float32)

    @cached_property
    def ranking(self) -> NDArray[np.int64]:
        """For each provision, a column of passage rows, best first."""
        return np.argsort(-self.relevance, axis=0, kind="stable")

    def candidates(self, column: int) -> list[int]:
        """The rows worth quoting for a provision: the best, and any that come near it."""
        rows = self.ranking[:_MOST_CANDIDATES, column]
        scores = self.relevance[rows, column]
        return [int(row) for row in rows[scores >= min(scores[0] - _NEAR, _PLAUSIBLE)]]
