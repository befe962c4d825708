"""What the lawyer asks for. It holds nothing confidential, not even the words of the request."""

from datetime import date
from decimal import Decimal
from enum import StrEnum

from veridict.results.cells import Record


class DocumentType(StrEnum):
    COMPLAINT = "complaint"
    DEMAND_LETTER = "demand_letter"
    MOTION = "motion"
    MEMORANDUM = "memorandum"
    CONSENT_REQUEST = "consent_request"
    DEAL_NOTICE = "deal_notice"
    BREACH_NOTICE = "breach_notice"
    NON_RENEWAL_NOTICE = "non_renewal_notice"

    @property
    def is_outward(self) -> bool:
        return self is not DocumentType.MEMORANDUM

    @property
    def is_filed(self) -> bool:
        return self in (DocumentType.COMPLAINT, DocumentType.MOTION)

    @property
    def is_about_the_deal(self) -> bool:
        return self in (DocumentType.CONSENT_REQUEST, DocumentType.DEAL_NOTICE)

    @property
    def is_from_room(self) -> bool:
        others = (DocumentType.DEMAND_LETTER, DocumentType.MEMORANDUM)
        return not self.is_filed and self not in others


class MotionType(StrEnum):
    DISMISS = "dismiss"
    """A demurrer, in a California superior court."""
    SUMMARY_JUDGMENT = "summary_judgment"


class Side(StrEnum):
    CLAIMANT = "claimant"
    RESPONDENT = "respondent"
    OTHER = "other"


class Party(Record):
    name: str
    role: str
    side: Side
    is_client: bool = False
    address: str | None = None


class Counsel(Record):
    name: str | None = None
    firm: str | None = None
    bar_number: str | None = None
    address: str | None = None
    phone: str | None = None
    email: str | None = None


class System(StrEnum):
    """Whose rules of procedure apply."""

    CALIFORNIA = "california"
    FEDERAL = "federal"
    GENERAL = "general"


class Forum(Record):
    system: System
    state: str | None = None
    """Where the court sits, or whose law is asked about."""
    court: str | None = None
    """As the lawyer named it."""
    county: str | None = None
    district: str | None = None
    """Such as "Northern District of California"."""


class Instructions(Record):
    """None where the request is silent."""

    claims: tuple[str, ...] = ()
    """The keys of the claims that it names."""
    omitted_claims: tuple[str, ...] = ()
    jury: bool | None = None
    punitive: bool | None = None
    interest: bool | None = None
    fees: bool | None = None
    unlimited: bool | None = None
    """Whether it is an unlimited civil case, in California."""
    days_to_comply: int | None = None
    business_days: bool = False
    policy_limits: bool = False
    sum_demanded: Decimal | None = None


class Brief(Record):
    document_type: DocumentType
    motion_type: MotionType | None = None
    jurisdiction: str
    forum: Forum
    parties: tuple[Party, ...]
    counsel: Counsel = Counsel()
    dated: date | None = None
    """The date for the document. Without one, it is a blank."""
    today: date
    """For saying whether a deadline has passed. It is never printed as the document's date."""
    case_number: str | None = None
    instructions: Instructions = Instructions()

    @property
    def client(self) -> Party:
        return next(party for party in self.parties if party.is_client)

    def on(self, side: Side) -> tuple[Party, ...]:
        return tuple(party for party in self.parties if party.side is side)


class Confidences(Record):
    """What no outward document may hold. Only the strategy, a memorandum and the guard see it."""

    request: str
    minimum_settlement: Decimal | None = None
    notes: tuple[str, ...] = ()
