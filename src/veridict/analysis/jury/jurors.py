"""The built-in jurors. Each ballot is weighted in log-odds, so the lead is the jury's own odds."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from veridict.analysis.findings import State
from veridict.analysis.jury.context import context
from veridict.analysis.jury.hearing import Hearing
from veridict.analysis.jury.linear import Scores
from veridict.analysis.jury.trees import Trees
from veridict.voting.jury import Juror, Seat, poll
from veridict.voting.tally import Ballot, Tally

Odds = NDArray[np.float64]
"""The log-odds that each provision is there."""

DECISIVE_LEAD = 10.0
"""More than any accepted error asks for, so later jurors need not be heard."""

READERS: Mapping[str, Callable[[Hearing], Scores]] = {
    "rules": lambda hearing: hearing.rules + (hearing.rules > 0),  # any rule is far from none
    "linear": lambda hearing: hearing.linear,
    "encoder": lambda hearing: hearing.encoder,
}
"""The jurors that read passages, the cheapest first."""


@dataclass(frozen=True, slots=True)
class Question:
    """Does this contract have the provision in this column of the catalogue?"""

    hearing: Hearing
    column: int


@dataclass(frozen=True, slots=True)
class Weights:
    """How far each juror is believed. Fitted to all of them at once, as they err together."""

    slopes: NDArray[np.float64]
    offsets: NDArray[np.float64]
    """With `slopes`, turns each reader's best score into its weighted log-odds, by provision."""
    trees: Trees

    def reader_odds(self, hearing: Hearing, name: str) -> Odds:
        seat = list(READERS).index(name)
        best = READERS[name](hearing).max(axis=0)
        return np.asarray(self.slopes[seat] * best + self.offsets[seat])

    def context_rows(self, hearing: Hearing) -> NDArray[np.float64]:
        so_far = sum(self.reader_odds(hearing, name) for name in READERS)
        return np.column_stack([so_far, *context(hearing).values()])


@dataclass(frozen=True, slots=True)
class ModelJuror:
    name: str
    odds: Callable[[Hearing], Odds]

    def vote(self, questions: Sequence[Question]) -> list[Ballot[str]]:
        hearings = {id(question.hearing): question.hearing for question in questions}
        odds = {key: self.odds(hearing) for key, hearing in hearings.items()}
        return [self._ballot(float(odds[id(q.hearing)][q.column])) for q in questions]

    def _ballot(self, odds: float) -> Ballot[str]:
        value = State.FOUND if odds > 0 else State.NOT_FOUND
        return Ballot(self.name, value.value, round(abs(odds), 3))


def built_in_jurors(weights: Weights) -> list[Juror[Question, str]]:
    def reader(name: str) -> ModelJuror:
        return ModelJuror(name, lambda hearing: weights.reader_odds(hearing, name))

    last = ModelJuror(
        "context", lambda hearing: weights.trees.predict(weights.context_rows(hearing))
    )
    return [*map(reader, READERS), last]


def deliberate(hearing: Hearing, weights: Weights) -> list[Tally[str]]:
    """A tally for each provision of the catalogue."""
    questions = [Question(hearing, column) for column in range(hearing.linear.shape[1])]
    return poll(questions, [Seat(juror) for juror in built_in_jurors(weights)], DECISIVE_LEAD)


def probability_of(tally: Tally[str]) -> float:
    """The chance that the provision is there."""
    odds = tally.lead if tally.standings()[0][0] == State.FOUND else -tally.lead
    return round(1 / (1 + math.exp(-odds)), 4)
