"""What `calibrate` found. It is saved as JSON, which every later release must open."""

import json
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeFloat, PositiveInt, ValidationError

from veridict.errors import InputError


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Rate(_Record):
    """`count` of `total`, with a 95% interval. The figures are None when the total is zero."""

    count: int
    total: int
    value: float | None
    low: float | None
    high: float | None


class Weight(_Record):
    """The log-odds that one vote adds to those of the built-in jury."""

    found: NonNegativeFloat
    not_found: NonNegativeFloat


class Measured(_Record):
    model: str
    server: str
    valid: Rate
    """Calls that gave a vote."""
    accuracy: Rate
    sensitivity: Rate
    """Right votes where the provision is there."""
    specificity: Rate
    """Right votes where it is not."""
    weight: Weight | None
    no_weight: Literal["too_few_votes", "no_better_than_chance", "adds_nothing"] | None = None


class JointError(_Record):
    """How often two votes on one cell are both wrong. A model with itself: two of its draws."""

    first: str
    second: str
    observed: Rate
    if_independent: float


class Threshold(_Record):
    """The k for an accepted error, and what it did on contracts that the weights had not seen."""

    max_error: float = Field(gt=0, lt=1)
    k: float | None = Field(gt=0)
    """None if no lead held the error on these labels."""
    settled: Rate
    """Of the cells that the built-in jury leaves open."""
    error: Rate


class Calibration(_Record):
    format_version: Literal[1] = 1
    prompt_version: int
    jury: str
    """A digest of the built-in jury, whose odds the weights add to."""
    contracts: int
    cells: int
    draws: PositiveInt
    """The votes measured of each model on each cell. A measured model casts no more."""
    models: tuple[Measured, ...]
    joint_errors: tuple[JointError, ...]
    thresholds: tuple[Threshold, ...]
    """By rising error."""

    def to_json(self) -> bytes:
        return self.model_dump_json(indent=2).encode() + b"\n"


def read_calibration(path: Path) -> Calibration:
    try:
        # Given bytes, `json` tells UTF-16 and a byte order mark by itself.
        return Calibration.model_validate(json.loads(path.read_bytes()))
    except OSError as error:
        raise InputError(f"{path.name} cannot be read: {error.strerror}.") from error
    except ValidationError as error:
        place = error.errors()[0]["loc"]
        if place == ("format_version",):
            raise InputError(f"{path.name} was written by a later release of Veridict.") from None
        cause = f"{'.'.join(map(str, place))} {error.errors()[0]['msg']}".strip()
        raise InputError(f"{path.name} is not a calibration: {cause}.") from None
    except ValueError:
        raise InputError(f"{path.name} is not a calibration: it is not JSON.") from None
