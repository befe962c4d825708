"""Finds the lead that each accepted error needs, from votes on contracts held out of training."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from training.jury.examples import KEYS
from training.jury.weighing import Case, fit_weights
from veridict.analysis.findings import State
from veridict.analysis.jury.doubts import FEWEST_LABELS
from veridict.analysis.jury.jurors import deliberate, probability_of
from veridict.analysis.jury.quotes import MOST_QUOTES
from veridict.analysis.jury.settling import Calibration, Step, state_of
from veridict.voting.calibration import least_lead

_FOLDS = 5
_ERRORS = np.arange(1, 101) / 1000
_MARGINS = np.arange(0, 13) / 8


@dataclass(frozen=True)
class Votes:
    """A row for each lawyer-labelled contract and a column for each provision."""

    leads: np.ndarray
    found: np.ndarray
    present: np.ndarray
    cited: np.ndarray

    @property
    def wrong(self) -> np.ndarray:
        return np.where(self.found, ~self.cited, self.present)


def held_out_votes(cases: Sequence[Case]) -> Votes:
    leads, found, present, cited = [], [], [], []
    for fold in range(_FOLDS):
        weights = fit_weights([case for case in cases if case.example.fold(_FOLDS) != fold])
        for case in cases:
            example, hearing = case.example, case.hearing
            if example.fold(_FOLDS) == fold and example.by_lawyers.any():
                tallies = deliberate(hearing, weights)
                leads.append([tally.lead for tally in tallies])
                states = map(state_of, KEYS, map(probability_of, tallies))
                found.append([state is State.FOUND for state in states])
                present.append(example.present & example.by_lawyers)
                quoted = [hearing.candidates(column)[:MOST_QUOTES] for column in range(len(KEYS))]
                cited.append([example.cites[rows, c].any() for c, rows in enumerate(quoted)])
    return Votes(*map(np.array, (leads, found, present, cited)))


def calibrate(votes: Votes, familiarities: Sequence[float]) -> Calibration:
    labels = votes.present.sum(axis=0)
    measured = labels >= FEWEST_LABELS
    table = Calibration(
        found_margin=0.0,
        steps=(),
        labels=dict(zip(KEYS, labels.tolist(), strict=True)),
        least_familiarity=round(float(np.quantile(familiarities, 0.02)), 3),
    )
    wrong = votes.wrong[:, measured].ravel()
    contracts = np.repeat(np.arange(len(votes.leads)), measured.sum())

    def leads(found_margin: float) -> np.ndarray:
        absent = np.array([table.margin(key, State.NOT_FOUND) for key in KEYS])
        margins = np.where(votes.found, found_margin, absent)
        return (votes.leads - margins)[:, measured].ravel()

    def errors_in_the_best(found_margin: float) -> int:
        """Summed over every cut-off up to 90% of cells, which is steadier than any one of them."""
        running = wrong[np.argsort(-leads(found_margin))].cumsum()
        return int(running[: int(0.9 * len(running))].sum())

    margin = float(min(_MARGINS, key=errors_in_the_best))
    ks = ((error, least_lead(leads(margin), wrong, contracts, error)) for error in _ERRORS)
    steps = tuple(Step(max_error=error, k=round(k, 3)) for error, k in ks if k is not None)
    return table.model_copy(update={"found_margin": margin, "steps": steps})
