"""What the deal means for one family: whose contract it is, and what must be done about it."""

import datetime
from enum import StrEnum

from pydantic import Field

from veridict.results.cells import Evidence, Mark, Record


class Structure(StrEnum):
    STOCK_PURCHASE = "stock_purchase"
    ASSET_PURCHASE = "asset_purchase"
    FORWARD_MERGER = "forward_merger"
    REVERSE_TRIANGULAR_MERGER = "reverse_triangular_merger"


class Action(StrEnum):
    CONSENT = "consent"
    TERMINATION_RIGHT = "termination_right"
    PAYMENT = "payment"
    NOTICE = "notice"
    NONE = "none"
    REVIEW = "review"


class Stance(StrEnum):
    """Which way the contract runs for the target."""

    SUPPLIER = "supplier"
    CUSTOMER = "customer"
    LICENSOR = "licensor"
    LICENSEE = "licensee"
    BORROWER = "borrower"
    TENANT = "tenant"
    EMPLOYER = "employer"
    UNKNOWN = "unknown"


class Sides(Record):
    target: str | None = None
    """The target's name in this contract. None if it is not known to be a party."""
    target_roles: tuple[str, ...] = ()
    """Every label by which the cells' terms may name the target."""
    stance: Stance = Stance.UNKNOWN
    counterparties: tuple[str, ...] = ()
    settled: bool = False


class Step(Record):
    """One thing that the deal sets off: a row of the consents and notices schedule."""

    action: Action
    provision: str
    rule: str
    """The key of the playbook's row."""
    reason: str
    settled: bool
    label: str = ""
    """What to do, such as "Prior consent" or "Payoff"."""
    evidence: tuple[Evidence, ...] = ()
    automatic: bool = False
    """The contract ends by itself."""
    condition: str | None = None
    """`acquirer_is_competitor` or `double_trigger`."""
    prior: bool | None = None
    consent_standard: str | None = None
    deemed_consent: bool | None = None
    period: str | None = None
    send_by: datetime.date | None = None
    calculation: str | None = None
    if_not_obtained: str | None = None


class Outcome(Record):
    action: Action
    settled: bool
    reason: str
    doubt: str | None = None
    """Why it is not settled."""


class Value(Record):
    """A counterparty's line of the revenue table."""

    name: str
    amount: float
    currency: str | None
    share: float
    rank: int
    source: str


class Position(Outcome):
    sides: Sides = Sides()
    steps: tuple[Step, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    depends_on: tuple[str, ...] = ()
    """The provisions whose open cell or terms could change the action."""
    by_structure: dict[Structure, Outcome] = Field(default_factory=dict)
    value: Value | None = None
    material: bool | None = None
    """None when the value is unknown, which does not make a contract immaterial."""
    mark: Mark | None = None
