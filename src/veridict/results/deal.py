"""The advice on the room as a whole."""

import datetime
from collections.abc import Iterable
from typing import Literal

from veridict.analysis.agents.records import Severity
from veridict.results.cells import Evidence, Mark, Record
from veridict.results.lists import Request, Schedule
from veridict.results.positions import Structure


class Profile(Record):
    """The deal as the deliverables state it."""

    name: str | None = None
    side: Literal["buyer", "seller"] = "buyer"
    structure: Structure
    target: tuple[str, ...]
    buyer: str | None = None
    signing: datetime.date | None = None
    closing: datetime.date | None = None
    purchase_price: float | None = None
    rwi: bool = False


class RedFlag(Record):
    """One issue of the playbook, in one family."""

    id: str
    """Stays the same from run to run."""
    family: str
    issue: str
    """The playbook's key. Flags with one key are reported together."""
    title: str
    area: str
    severity: Severity
    settled: bool
    doubt: str | None = None
    """Why it is not settled."""
    likely: bool = True
    """False if the side is unknown or the best reading is against it. It would matter if true."""
    counterparty: str = ""
    finding: str
    summary: str = ""
    """What is said of several such contracts, after their number: "need consent to the deal"."""
    why: str
    action: str
    protection: str | None = None
    """Such as "closing condition" or "specific indemnity"."""
    reaches_buyer: bool = False
    provisions: tuple[str, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    mark: Mark | None = None


class Customer(Record):
    name: str
    amount: float
    share: float
    rank: int
    material: bool = True
    families: tuple[str, ...] = ()


def unseen_share(customers: Iterable[Customer]) -> float:
    """Of revenue, from named customers for which no contract was found."""
    return sum(max(0, customer.share) for customer in customers if not customer.families)


class Revenue(Record):
    source: str
    column: str
    currency: str | None
    total: float
    customers: tuple[Customer, ...]
    at_risk: float
    """The share from customers that must consent to the deal, or may leave because of it."""
    in_doubt: float
    """The further share for which that is not settled."""
    by_structure: dict[Structure, float]
    """The share at risk under each structure."""
    notes: tuple[str, ...] = ()


class Deal(Record):
    profile: Profile
    playbook: str
    """Its name and version."""
    materiality: str = ""
    """The rule by which a contract is material, in words."""
    flags: tuple[RedFlag, ...] = ()
    """The gravest first."""
    revenue: Revenue | None = None
    requests: tuple[Request, ...] = ()
    schedule: Schedule | None = None
