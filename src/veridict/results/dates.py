"""How long a contract runs, and the dates on which someone must act."""

import datetime
from enum import StrEnum

from veridict.results.cells import Evidence, Record


class Life(StrEnum):
    IN_FORCE = "in_force"
    EXPIRED = "expired"
    TERMINATED = "terminated"
    NOT_STARTED = "not_started"
    UNKNOWN = "unknown"


class Term(Record):
    """As it stands at the review's `as_of` date."""

    status: Life = Life.UNKNOWN
    settled: bool = False
    """Whether the status is. Each key date says for itself whether its day is."""
    start: datetime.date | None = None
    initial: str | None = None
    """Such as "3 years"."""
    expiry: datetime.date | None = None
    """The last day of the current term."""
    renews: bool = False
    calculation: str = ""
    evidence: tuple[Evidence, ...] = ()


class Event(StrEnum):
    EXPIRY = "expiry"
    RENEWAL = "renewal"
    NOTICE_DEADLINE = "notice_deadline"
    OPTION_DEADLINE = "option_deadline"
    TERMINATION = "termination"


class KeyDate(Record):
    event: Event
    date: datetime.date | None
    """None if it cannot be computed. `calculation` then says why."""
    window_opens: datetime.date | None = None
    actors: tuple[str, ...] = ()
    result_of_silence: str | None = None
    calculation: str
    business_days: bool = False
    receipt_days: int | None = None
    """How long a notice takes to count as received, by the slowest method."""
    receipt_in_business_days: bool = False
    send_by: datetime.date | None = None
    """The last weekday to send a notice that must count as received on `date`."""
    settled: bool
    evidence: tuple[Evidence, ...] = ()


class NoticeTerms(Record):
    """How notice is given to one party."""

    party: str | None
    """None when the clause gives no addresses."""
    address: str | None = None
    copy_to: str | None = None
    methods: tuple[str, ...] = ()
    receipt_days: int | None = None
    receipt_in_business_days: bool = False
    evidence: tuple[Evidence, ...] = ()
