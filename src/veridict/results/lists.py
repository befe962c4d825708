"""The lists that pass between the two sides: requests, the index and material contracts."""

import datetime

from veridict.results.cells import Record


class Request(Record):
    number: int
    """Stays with the request from round to round, and is never used again."""
    round: int
    raised: datetime.date
    area: str
    urgent: bool
    reference: str | None
    text: str
    reason: str
    """Privileged. It is the one field that the seller's copy leaves out."""
    family: str | None = None


class IndexCheck(Record):
    path: str
    listed: int
    absent: tuple[str, ...]
    """Entries with no file."""
    unlisted: tuple[str, ...]
    """Paths with no entry."""


class MaterialContract(Record):
    family: str
    description: str
    certain: bool


class Limb(Record):
    title: str
    contracts: tuple[MaterialContract, ...]


class Misdescription(Record):
    family: str
    entry: str
    differences: tuple[str, ...]


class ListCheck(Record):
    """The seller's list of material contracts, against the room."""

    source: str
    entries: int
    not_in_room: tuple[str, ...]
    not_listed: tuple[MaterialContract, ...]
    misdescribed: tuple[Misdescription, ...]


class Schedule(Record):
    limbs: tuple[Limb, ...]
    comparison: ListCheck | None = None
