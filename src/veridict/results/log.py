"""The review log: what lawyers decided, and whether it still holds."""

from datetime import datetime
from enum import StrEnum

from veridict.results.cells import Record, Ruling


class Force(StrEnum):
    STANDS = "stands"
    STALE = "stale"
    REPLACED = "replaced"
    WITHDRAWN = "withdrawn"


class LogEntry(Record):
    number: int
    at: datetime
    by: str
    ruling: Ruling | None
    """None for the withdrawal of an earlier decision."""
    path: str
    """Where the document is now or, if it has left the room, where it was."""
    about: str
    """As `veridict decide` takes it, such as "change_of_control", "action" or "flag:mfn"."""
    summary: str
    note: str | None = None
    status: Force = Force.STANDS
    reason: str | None = None
    """Why it no longer stands."""
