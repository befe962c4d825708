"""Other names of the parties, and wording on transfers that the jury did not quote."""

from dataclasses import dataclass

from veridict.analysis.findings import Terms
from veridict.analysis.particulars.passages import Passage


@dataclass(frozen=True, slots=True)
class Kinship:
    """Two names of one company or, if `owned`, a subsidiary and then its parent."""

    name: str
    other: str
    owned: bool = False


@dataclass(frozen=True, slots=True)
class Unquoted:
    """Sentences that read like a provision, whatever the jury said, and their terms."""

    provision: str
    passages: tuple[Passage, ...]
    terms: Terms


@dataclass(frozen=True, slots=True)
class Accounted:
    """No wording on this provision lies outside the clauses that were read."""

    provision: str
    readings: tuple[Unquoted, ...] = ()
    """What each of those clauses would provide, if it were the provision."""


@dataclass(frozen=True, slots=True)
class Ownership:
    kin: tuple[Kinship, ...] = ()
    unquoted: tuple[Unquoted, ...] = ()
    accounted: tuple[Accounted, ...] = ()
