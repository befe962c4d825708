"""How often each model is right, and how often two jurors are wrong together."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from itertools import combinations_with_replacement
from typing import Literal

import numpy as np

from veridict.analysis.findings import State
from veridict.panel.measurements import JointError, Measured, Rate
from veridict.panel.panel import Panelist
from veridict.panel.trials import Trial
from veridict.voting.calibration import share

BUILT_IN = "built-in"
FEWEST_CELLS = 10
"""With a vote, both among the cells that have the provision and among those that lack it."""
LEAST_VALID = 0.25


def rate(trials: Iterable[Trial], count: Callable[[Trial], tuple[int, int]]) -> Rate:
    """A pooled share from each trial's count and total. The interval resamples contracts."""
    by_group: dict[int, tuple[int, int]] = {}
    for trial in trials:
        (hits, total), (so_far, of) = count(trial), by_group.get(trial.group, (0, 0))
        by_group[trial.group] = (so_far + hits, of + total)
    counts, totals = np.array(list(by_group.values()), np.int64).reshape(-1, 2).T
    return Rate(**asdict(share(counts, totals)))


def measure(model: Panelist, trials: Sequence[Trial], draws: int) -> Measured:
    """A model's record, as yet without a weight."""

    def right(trial: Trial) -> tuple[int, int]:
        answers = trial.answers(model.name)
        return answers.count(trial.truth), len(answers)

    present, absent = (
        [trial for trial in trials if trial.truth is state and trial.answers(model.name)]
        for state in (State.FOUND, State.NOT_FOUND)
    )
    valid = rate(trials, lambda trial: (len(trial.answers(model.name)), draws))
    sensitivity, specificity = rate(present, right), rate(absent, right)
    no_weight: Literal["too_few_votes", "no_better_than_chance"] | None = None
    if min(len(present), len(absent)) < FEWEST_CELLS or (valid.value or 0) < LEAST_VALID:
        no_weight = "too_few_votes"
    # Most cells are empty, so always saying "not found" is often right. It still scores 1 here.
    elif (sensitivity.low or 0) + (specificity.low or 0) <= 1:
        no_weight = "no_better_than_chance"
    return Measured(
        model=model.name,
        server=model.server,
        valid=valid,
        accuracy=rate(trials, right),
        sensitivity=sensitivity,
        specificity=specificity,
        weight=None,
        no_weight=no_weight,
    )


def joint_errors(models: Sequence[str], trials: Sequence[Trial]) -> tuple[JointError, ...]:
    pairs = [*combinations_with_replacement(models, 2), *((model, BUILT_IN) for model in models)]
    found = (_joint_error(first, second, trials) for first, second in pairs)
    return tuple(joint for joint in found if joint.observed.total)


def _joint_error(first: str, second: str, trials: Sequence[Trial]) -> JointError:
    """Over every pair of votes on one cell. A vote is not paired with itself."""
    same = int(first == second)
    both: dict[Trial, tuple[int, int]] = {}
    first_wrong = second_wrong = 0
    for trial in trials:
        (wrong, votes), (other_wrong, others) = _errors(first, trial), _errors(second, trial)
        both[trial] = (wrong * (other_wrong - same), votes * (others - same))
        first_wrong += wrong * (others - same)
        second_wrong += other_wrong * (votes - same)
    observed = rate(trials, both.__getitem__)
    expected = first_wrong * second_wrong / max(observed.total, 1) ** 2
    return JointError(first=first, second=second, observed=observed, if_independent=expected)


def _errors(juror: str, trial: Trial) -> tuple[int, int]:
    answers = [trial.finding.state] if juror == BUILT_IN else trial.answers(juror)
    return len(answers) - answers.count(trial.truth), len(answers)
