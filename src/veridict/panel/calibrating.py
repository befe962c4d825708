"""Measures a panel's models on labelled contracts, and from that sets their weights and k."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from veridict.errors import InputError
from veridict.panel.accuracy import joint_errors, measure
from veridict.panel.cell_question import cell_contract
from veridict.panel.fitting import fit_weights
from veridict.panel.measurements import Calibration, Measured, Weight
from veridict.panel.panel import Panel, jury_digest
from veridict.panel.thresholds import Cites, find_thresholds
from veridict.panel.trials import Example, Trial, hold_trials

__all__ = ["DRAWS", "Example", "calibrate"]

DRAWS = 6
"""Of each model on each cell: every wording at temperature zero, and once more warm."""
_LEAST_WEIGHT = 0.02
"""All the draws of a model this light move the odds by less than an eighth."""


def calibrate(panel: Panel, examples: Iterable[Example], cites: Cites) -> Calibration:
    """Asks about the labelled cells that the built-in jury leaves open, as a review would."""
    models = sorted(set(panel.models))
    everyone = replace(panel, calibration=None, k=1, max_votes=DRAWS * len(models))
    trials = [
        trial
        for group, example in enumerate(examples)
        for trial in hold_trials(everyone, group, example)
    ]
    if not trials:
        raise InputError(
            "The built-in jury settles every labelled cell, so there is nothing to measure the "
            "models on. Label more contracts, or accept less error."
        )
    records = [measure(model, trials, DRAWS) for model in models]
    weights = _useful_weights([r.model for r in records if r.no_weight is None], trials)
    return Calibration(
        prompt_version=cell_contract().version,
        jury=jury_digest(),
        contracts=len({trial.group for trial in trials}),
        cells=len(trials),
        draws=DRAWS,
        models=tuple(_with_weight(record, weights) for record in records),
        joint_errors=joint_errors(everyone.seated, trials),
        thresholds=find_thresholds(panel, list(weights), trials, cites) if weights else (),
    )


def _useful_weights(models: Sequence[str], trials: Sequence[Trial]) -> Mapping[str, Weight]:
    weights = fit_weights(models, trials)
    useful = [name for name, w in weights.items() if max(w.found, w.not_found) >= _LEAST_WEIGHT]
    return weights if len(useful) == len(models) else _useful_weights(useful, trials)


def _with_weight(record: Measured, weights: Mapping[str, Weight]) -> Measured:
    if record.model in weights:
        return record.model_copy(update={"weight": weights[record.model]})
    return record.model_copy(update={"no_weight": record.no_weight or "adds_nothing"})
