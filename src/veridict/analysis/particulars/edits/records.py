"""What a document says that it changes in another, before that other is known."""

from dataclasses import dataclass
from enum import StrEnum

from veridict.analysis.particulars.passages import Passage
from veridict.documents.model import Span


class Operation(StrEnum):
    REPLACE = "replace"
    DELETE = "delete"
    ADD = "add"
    SUBSTITUTE = "substitute"
    """Some words give way to others, or to none."""
    REVALUE = "revalue"
    """A period, sum, date or place becomes another, and the old words are not quoted."""
    OVERRIDE = "override"
    """New wording prevails over a clause that stays."""
    WAIVE = "waive"
    STATE = "state"
    """Operative wording that names no clause to change."""
    UNCLEAR = "unclear"


class Place(StrEnum):
    """Where added wording goes: at an end of the target, in a clause of its own, or by `old`."""

    END = "end"
    START = "start"
    NEW = "new"
    AFTER = "after"
    BEFORE = "before"


@dataclass(frozen=True, slots=True)
class Target:
    numbers: tuple[str, ...] = ()
    exhibit: str | None = None
    heading: str | None = None
    definition: str | None = None
    sentence: int | None = None
    """As an index: 0 is the first sentence and -1 the last."""
    part: bool = False
    """Only a part of the clause is meant, such as "the proviso", which cannot be marked off."""
    right: bool = False
    """A right or duty under the clause is meant, which may be all that it holds."""
    amendment: int | None = None
    """The number of the earlier amendment that is meant; 0 if it is given none."""
    subjects: tuple[str, ...] = ()
    """The provisions that the words name, such as "the liability cap"."""

    @property
    def is_named(self) -> bool:
        return bool(self.numbers or self.exhibit or self.heading or self.definition)


@dataclass(frozen=True, slots=True)
class Edit:
    operation: Operation
    instruction: Passage
    target: Target = Target()
    wording: Span | None = None
    old: str | None = None
    place: Place = Place.END
    limited: bool = False
    """It holds only for a time, on a condition or for one occasion."""


@dataclass(frozen=True, slots=True)
class Precedence:
    """Which prevails when an order and its agreement conflict."""

    order_prevails: bool
    unless_express: bool
    """The other prevails after all if it says so."""
    source: Passage


@dataclass(frozen=True, slots=True)
class Edits:
    edits: tuple[Edit, ...] = ()
    precedence: Precedence | None = None
    renumbers: bool = False
    sought: bool = False
    """False for a long document that does not look as if it changes another."""
