"""Finds the lead that each accepted error needs, from votes on contracts held out of training."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from training.jury.examples import KEYS
from training.jury.weighing import Case, fit_weights
from veridict.analysis.findings import State
from veridict.analysis.jury.doubts import FEWEST_LABELS
from veridict.analysis.jury.jurors import deliberate, odds_of
from veridict.analysis.jury.quotes import MOST_QUOTES
from veridict.analysis.jury.settling import Calibration, Step
from veridict.voting.calibration import least_lead

_FOLDS = 5
_ERRORS = np.arange(1, 201) / 2000
_MARGINS = np.arange(0, 13) / 8
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Votes:
    """A row for each lawyer-labelled contract and a column for each provision."""

    odds: np.ndarray
    present: np.ndarray
    cited: np.ndarray

    @property
    def wrong(self) -> np.ndarray:
        return np.where(self.odds > 0, ~self.cited, self.present)


def held_out_votes(cases: Sequence[Case]) -> Votes:
    odds, present, cited = [], [], []
    for fold in range(_FOLDS):
        weights = fit_weights([case for case in cases if case.example.fold(_FOLDS) != fold])
        for case in cases:
            example, hearing = case.example, case.hearing
            if example.fold(_FOLDS) == fold and example.by_lawyers.any():
                odds.append([odds_of(tally) for tally in deliberate(hearing, weights)])
                present.append(example.present & example.by_lawyers)
                quoted = [hearing.candidates(column)[:MOST_QUOTES] for column in range(len(KEYS))]
                cited.append([example.cites[rows, c].any() for c, rows in enumerate(quoted)])
    return Votes(np.array(odds), np.array(present), np.array(cited))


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
    contracts = np.repeat(np.arange(len(votes.odds)), measured.sum())

    def leads(found_margin: float) -> np.ndarray:
        absent = np.array([table.margin(key, State.NOT_FOUND) for key in KEYS])
        margins = np.where(votes.odds > 0, found_margin, absent)
        return (np.abs(votes.odds) - margins)[:, measured].ravel()

    def errors_in_the_best(found_margin: float) -> int:
        """Summed over every cut-off up to 90% of cells, which is steadier than any one of them."""
        running = wrong[np.argsort(-leads(found_margin))].cumsum()
        return int(running[: int(0.9 * len(running))].sum())

    margin = float(min(_MARGINS, key=errors_in_the_best))
    ks = ((error, least_lead(leads(margin), wrong, contracts, error)) for error in _ERRORS)
    # A tie never settles, however much error is accepted.
    steps = tuple(
        Step(max_error=error, k=round(max(k, 0.1), 3)) for error, k in ks if k is not None
    )
    return table.model_copy(update={"found_margin": margin, "steps": steps})
