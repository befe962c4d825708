"""The numbers that requests were given, kept so that they hold from round to round."""

from dataclasses import dataclass, field
from datetime import date


@dataclass(frozen=True, slots=True)
class Slot:
    number: int
    round: int
    raised: date


@dataclass(frozen=True, slots=True)
class Register:
    """Every request ever raised, under a digest of its words. This record is stored."""

    slots: dict[str, Slot] = field(default_factory=dict)
