"""The k for each accepted error, from a replay of the votes with weights that never saw them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import takewhile

import numpy as np

from veridict.analysis.findings import State
from veridict.analysis.jury.settling import ERROR_CHOICES, calibration
from veridict.panel.accuracy import rate
from veridict.panel.cell_question import CellVote
from veridict.panel.cells import evidence_after
from veridict.panel.fitting import fit_weights
from veridict.panel.measurements import Threshold, Weight
from veridict.panel.panel import Panel, Place
from veridict.panel.settling import measured_lead, settle
from veridict.panel.trials import Trial
from veridict.panel.weighing import weighed_poll
from veridict.voting.calibration import least_lead
from veridict.voting.jury import decided

Cites = Callable[[str, str], bool]
"""Whether a quote, the first, cites the labelled words, the second."""

FOLDS = 5
_LEADS = [halves / 2 for halves in range(2, 29)]


def find_thresholds(
    panel: Panel, models: Sequence[str], trials: Sequence[Trial], cites: Cites
) -> tuple[Threshold, ...]:
    by_fold = [
        fit_weights(models, [trial for trial in trials if trial.group % FOLDS != fold])
        for fold in range(FOLDS)
    ]
    replay = _Replay(replace(panel, run=map), cites)

    @cache
    def outcomes(k: float) -> dict[Trial, bool]:
        ends = {trial: replay.wrong(trial, by_fold[trial.group % FOLDS], k) for trial in trials}
        return {trial: wrong for trial, wrong in ends.items() if wrong is not None}

    errors = sorted({*ERROR_CHOICES, panel.max_error})
    return tuple(_threshold(error, trials, outcomes) for error in errors)


def _threshold(
    max_error: float, trials: Sequence[Trial], outcomes: Callable[[float], Mapping[Trial, bool]]
) -> Threshold:
    """Polling stops at k, so each k has its own outcomes, and they cannot be read off one run."""
    still_open = [trial for trial in trials if not settle(trial.finding, max_error).settled]
    # Below the built-in jury's own k, a cell would settle before any model had voted.
    own = [step.k for step in calibration().steps if step.max_error <= max_error + 1e-12]
    leads = takewhile(outcomes, (k for k in _LEADS if own and k >= own[-1]))
    k = next((k for k in leads if _holds(k, still_open, outcomes(k), max_error)), None)
    ends = outcomes(k) if k else {}
    return Threshold(
        max_error=max_error,
        k=k,
        settled=rate(still_open, lambda trial: (trial in ends, 1)),
        error=rate(still_open, lambda trial: (ends.get(trial, False), trial in ends)),
    )


def _holds(k: float, trials: Sequence[Trial], ends: Mapping[Trial, bool], max_error: float) -> bool:
    settled = [trial for trial in trials if trial in ends]
    wrong = np.array([ends[trial] for trial in settled], bool)
    groups = np.array([trial.group for trial in settled], np.int64)
    return least_lead(np.full(len(settled), k), wrong, groups, max_error) is not None


class _Replay:
    def __init__(self, panel: Panel, cites: Cites) -> None:
        self._panel = panel
        self._cites = cites
        self._quotes_rightly = cache(self._check_quotes)

    def wrong(self, trial: Trial, weights: Mapping[str, Weight], k: float) -> bool | None:
        """Whether the cell is settled wrongly at this k. None if it is not settled."""
        panel, finding = self._panel, trial.finding
        places = [place for place in trial.votes if place.draw.model in weights][: panel.max_votes]
        heard: list[CellVote] = []

        def reply(place: Place) -> CellVote | None:
            if vote := trial.votes[place]:
                heard.append(vote)
            return vote

        leads = ((panel.max_error, k),)
        tally = weighed_poll(panel, finding, places, reply, weights, leads)
        state = State(tally.standings()[0][0])
        needed = measured_lead(finding, state, leads, panel.max_error)
        if needed is None or not decided(tally, needed):
            return None
        if state is trial.truth is State.FOUND:
            return not self._quotes_rightly(trial, tuple(heard))
        return state is not trial.truth

    def _check_quotes(self, trial: Trial, votes: tuple[CellVote, ...]) -> bool:
        contract, finding = trial.example.contract, trial.finding
        return any(
            self._cites(contract.document.cut(span), labelled)
            for span in evidence_after(contract, finding, State.FOUND, votes)
            for labelled in trial.example.quotes[finding.provision]
        )
