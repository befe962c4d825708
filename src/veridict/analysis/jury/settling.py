"""The lead that settles a cell, for the error that the user accepts.

Leads are in log-odds. The table behind them comes from out-of-fold votes on labelled contracts.
"""

import math
from collections.abc import Collection
from functools import cache
from importlib.resources import files

from pydantic import BaseModel

from veridict.analysis.findings import Doubt, Finding, State
from veridict.analysis.provisions import provisions

DEFAULT_MAX_ERROR = 0.01
ERROR_CHOICES = (0.005, 0.01, 0.02, 0.03, 0.05)

CRITICAL_MISS = math.log(3)
"""Missing a provision that moves deals counts three times, so it needs thrice the odds."""
UNMEASURED = math.log(2)
"""Each reason why the measured error may not apply doubles the odds that are asked for."""

LEAST_LEAD = 1.0
"""A closer vote never settles, however much error is accepted."""
_FOUND_FROM = {False: 0.42, True: 0.33}
"""By whether the provision moves deals. Both lie within the least lead, so neither can settle."""


def state_of(provision: str, probability: float) -> State:
    """A close vote is reported as found, because a miss is worse than a false alarm."""
    found = probability >= _FOUND_FROM[provisions()[provision].critical]
    return State.FOUND if found else State.NOT_FOUND


class Step(BaseModel):
    max_error: float
    k: float


class Calibration(BaseModel):
    found_margin: float
    """A finding can also be wrong by quoting the wrong words, which takes this much more lead."""
    steps: tuple[Step, ...]
    """By rising error."""
    labels: dict[str, int]
    """By provision: the training contracts in which lawyers found it."""
    least_familiarity: float
    """Wording less familiar than this is unlike nearly all of the training contracts."""

    def margin(self, provision: str, state: State) -> float:
        if state is State.FOUND:
            return self.found_margin
        return CRITICAL_MISS if provisions()[provision].critical else 0.0

    def lead_needed(
        self, provision: str, state: State, doubts: Collection[Doubt], max_error: float
    ) -> float | None:
        supported = [step.k for step in self.steps if step.max_error <= max_error + 1e-12]
        if not supported or (state is State.NOT_FOUND and Doubt.UNREAD_TEXT in doubts):
            return None
        k = max(LEAST_LEAD, supported[-1] + self.margin(provision, state))
        return round(k + UNMEASURED * len(doubts), 3)


@cache
def calibration() -> Calibration:
    table = files("veridict.analysis.jury") / "weights" / "calibration.json"
    return Calibration.model_validate_json(table.read_bytes())


def lead_needed(finding: Finding, max_error: float) -> float | None:
    """The k for this finding, or None if no lead can settle it."""
    return calibration().lead_needed(finding.provision, finding.state, finding.doubts, max_error)
