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
    """Sentences outside a provision's evidence that read like it, and their terms."""

    provision: str
    passages: tuple[Passage, ...]
    terms: Terms


@dataclass(frozen=True, slots=True)
class Ownership:
    kin: tuple[Kinship, ...] = ()
    unquoted: tuple[Unquoted, ...] = ()
    mentions_transfer: bool = True
    """False if no word of the contract speaks of assigning or transferring anything."""
