"""An agreement with its amendments, side letters and orders."""

import datetime
from enum import StrEnum

from pydantic import Field

from veridict.analysis.particulars.instruments.records import Kind, Signing
from veridict.results.cells import Cell, Evidence, Mark, Record
from veridict.results.dates import KeyDate, NoticeTerms, Term
from veridict.results.documents import Party
from veridict.results.positions import Position


class Member(Record):
    path: str
    kind: Kind
    label: str
    """Such as "Master Services Agreement" or "Amendment No. 2"."""
    date: datetime.date | None = None
    signing: Signing = Signing.UNKNOWN
    binding: bool = True
    """False for a draft, a second version of another member, or a text that was restated."""
    certain: bool = True
    """Whether it surely belongs here."""
    link: Evidence | None = None
    """The words by which it names its agreement."""
    parent: str | None = None
    """The path of the member that it hangs on: for an amendment to an order, the order."""
    version_of: str | None = None
    """For a draft or a second copy, the path of the version that is preferred."""
    mark: Mark | None = None


class LackKind(StrEnum):
    MEMBER = "member"
    EXHIBIT = "exhibit"
    SIGNATURE = "signature"
    FINAL_TEXT = "final_text"
    """Only a draft or a markup is in the room."""
    REDACTED_TEXT = "redacted_text"
    ONLINE_TERMS = "online_terms"
    LEGIBLE_COPY = "legible_copy"


class Lack(Record):
    """Something that the room should hold for this family, and does not."""

    kind: LackKind
    path: str
    what: str
    """In neutral words that could be sent to the seller."""
    evidence: tuple[Evidence, ...] = ()


class Change(StrEnum):
    SET = "set"
    REPLACED = "replaced"
    AMENDED = "amended"
    ADDED = "added"
    DELETED = "deleted"
    UNCERTAIN = "uncertain"


class Version(Record):
    """What one member did to a provision."""

    path: str
    change: Change
    note: str = ""
    evidence: tuple[Evidence, ...] = ()


class Family(Record):
    id: str
    """Stays the same while the family's first document does."""
    title: str
    contract_type: str = "Other"
    parties: tuple[Party, ...] = ()
    documents: tuple[str, ...]
    members: tuple[Member, ...]
    """In the order in which they take effect, as `documents` is."""
    missing: tuple[str, ...] = ()
    lacks: tuple[Lack, ...] = ()
    provisions: dict[str, Cell] = Field(default_factory=dict)
    history: dict[str, tuple[Version, ...]] = Field(default_factory=dict)
    """Oldest first, for each provision that a later member touched."""
    term: Term = Term()
    dates: tuple[KeyDate, ...] = ()
    notices: tuple[NoticeTerms, ...] = ()
    deal: Position | None = None
