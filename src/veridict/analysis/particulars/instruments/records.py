"""What kind of paper a document is, and which other papers it names."""

import datetime
from dataclasses import dataclass
from enum import StrEnum

from veridict.analysis.particulars.passages import Passage


class Kind(StrEnum):
    AGREEMENT = "agreement"
    AMENDMENT = "amendment"
    RESTATEMENT = "restatement"
    SIDE_LETTER = "side_letter"
    ORDER = "order"
    ASSIGNMENT = "assignment"
    NOTICE = "notice"


PRINCIPAL = frozenset((Kind.AGREEMENT, Kind.RESTATEMENT))
"""The kinds that are whole in themselves."""


class Signing(StrEnum):
    SIGNED = "signed"
    PARTLY_SIGNED = "partly_signed"
    UNSIGNED = "unsigned"
    DRAFT = "draft"
    BLANK_FORM = "blank_form"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Name:
    """What an instrument is called: "Third Amendment" is number "3" of the series "Amendment"."""

    kind: Kind = Kind.AGREEMENT
    title: str = ""
    series: str = ""
    number: str | None = None

    @property
    def ordinal(self) -> int | None:
        """None for a number that does not count, such as "B" or "4471"."""
        counts = self.number and self.number.isdecimal() and len(self.number) <= 2
        return int(self.number) if self.number and counts else None

    @property
    def label(self) -> str:
        return f"{self.series} No. {self.number}" if self.number else self.title or self.series


@dataclass(frozen=True, slots=True)
class Mention:
    """Another instrument, as this one names it."""

    name: Name
    passage: Passage
    date: datetime.date | None = None
    year: int | None = None
    reference: str | None = None
    online: bool = False
    """Whether it is said to be on a web page."""


@dataclass(frozen=True, slots=True)
class Omission:
    what: str
    passage: Passage


@dataclass(frozen=True, slots=True)
class Instrument:
    name: Name = Name()
    dates: tuple[datetime.date, ...] = ()
    """Its own, then those of its start and signatures, by which later papers may also know it."""
    references: tuple[str, ...] = ()
    subject: Mention | None = None
    """The agreement that it amends, restates, assigns or is made under."""
    history: tuple[Mention, ...] = ()
    """The amendments, orders and letters under that agreement which it names."""
    names: tuple[str, ...] = ()
    """Whoever it names at its opening and its close, whether or not as a party."""
    renamings: tuple[tuple[str, str], ...] = ()
    """Pairs of names that it says are one company's."""
    signing: Signing = Signing.UNKNOWN
    signing_doubt: Passage | None = None
    """The legend of a draft, or the line that is left blank."""
    redactions: tuple[Passage, ...] = ()
    absent_exhibits: tuple[Omission, ...] = ()
    online_terms: tuple[Omission, ...] = ()
    scanned: bool = False
    sketch: tuple[int, ...] = ()
    digest: int = 0
    """Equal for two texts that have the same words."""

    @property
    def date(self) -> datetime.date | None:
        return self.dates[0] if self.dates else None

    @property
    def kind(self) -> Kind:
        return self.name.kind

    @property
    def label(self) -> str:
        return self.name.label
