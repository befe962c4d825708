"""Reads from a contract the value that a question compares, adds, ranks or groups by."""

from dataclasses import dataclass, replace
from datetime import date

from veridict.analysis.findings import State
from veridict.answers.survey.comparing import in_words
from veridict.answers.survey.contracts import Contract
from veridict.answers.survey.query import DAY, Quantity
from veridict.answers.survey.vocabulary import Measure, Scale
from veridict.deal.dates.arithmetic import parse_length
from veridict.results.cells import Cell, Evidence
from veridict.results.dates import Event, Life
from veridict.results.positions import Action

NO_CAP = "no cap found"
NO_DEAL = "The review has no deal profile. Give it one, and ask again."
ACTIONS = {
    Action.CONSENT: "consent",
    Action.TERMINATION_RIGHT: "right to terminate",
    Action.PAYMENT: "payment",
    Action.NOTICE: "notice",
    Action.NONE: "not triggered",
    Action.REVIEW: "not cleared",
}

_CAPS = {
    "fees": "tied to the fees",
    "greater_of": "the greater of a sum and the fees",
    "lesser_of": "the lesser of a sum and the fees",
    "redacted": "redacted",
}
_EVENTS = {
    "expiry": (Event.EXPIRY, Event.RENEWAL, Event.TERMINATION),
    "renewal": (Event.RENEWAL,),
    "deadline": (Event.NOTICE_DEADLINE, Event.OPTION_DEADLINE),
}


@dataclass(frozen=True, slots=True)
class Measured:
    value: Quantity | str | None
    lacks: str | None = None
    """With no value, what it has instead: "no cap found", "redacted"."""
    doubt: str | None = None
    evidence: tuple[Evidence, ...] = ()
    absent: bool = False
    """It has no such value, which is not the same as one that cannot be read."""

    @property
    def shown(self) -> str:
        return in_words(self.value) if isinstance(self.value, Quantity) else self.value or ""


def measured(contract: Contract, measure: Measure) -> Measured:
    if measure.fact:
        return _fact(contract, measure.term)
    cell = contract.family.provisions.get(measure.cell or measure.topic)
    if cell is None or cell.state is not State.FOUND:
        return Measured(None, NO_CAP if measure.term == "amount" else "no such clause", absent=True)
    reading = _term(cell, measure)
    is_open = measure.term in cell.open_terms or (
        measure.term == "notice_period"
        and reading.shown.endswith(" days")
        and "business" not in reading.shown
        and "notice_days" in cell.open_terms
    )
    doubt = f"The {measure.name} could not be read with certainty." if is_open else reading.doubt
    return replace(
        reading, doubt=doubt, evidence=cell.evidence, absent=reading.absent and not is_open
    )


def _term(cell: Cell, measure: Measure) -> Measured:
    value, basis = cell.terms.get(measure.term), cell.terms.get("basis")
    if measure.term == "amount" and basis != "fixed":
        if basis == "exclusion_only":
            return Measured(None, NO_CAP, absent=True)
        return Measured(None, _CAPS.get(str(basis), "not read"))
    if measure.scale is Scale.PLACE and isinstance(value, str):
        return Measured(value)
    if length := parse_length(value):
        return Measured(Quantity(length.count, length.unit))
    if value is None and measure.term == "notice_period":
        value = cell.terms.get("notice_days")
    if not isinstance(value, int | float):
        optional = measure.term in (
            "super_cap_amount",
            "basket_amount",
            "tail_months",
            "lockout_months",
        )
        return Measured(
            None,
            "not stated",
            absent=optional or (measure.term == "fee_months" and basis == "fixed"),
        )
    if measure.scale is Scale.MONEY:
        currency = cell.terms.get("currency")
        doubt = "The currency is not certain." if "currency" in cell.open_terms else None
        return Measured(Quantity(value, str(currency) if currency else None), doubt=doubt)
    return Measured(Quantity(value, measure.unit or str(cell.terms.get("notice_unit") or "days")))


def _fact(contract: Contract, name: str) -> Measured:
    family, term = contract.family, contract.family.term
    unsure = None if term.settled else "Its term is not settled."
    match name:
        case "type":
            return Measured(family.contract_type)
        case "status" if term.status is not Life.UNKNOWN:
            return Measured(term.status.replace("_", " "), doubt=unsure, evidence=term.evidence)
        case "action" if deal := family.deal:
            doubt = None if deal.settled else deal.doubt or deal.reason
            return Measured(ACTIONS[deal.action], doubt=doubt, evidence=deal.evidence)
        case "action":
            return Measured(None, "not known", NO_DEAL)
        case "revenue" if family.deal and (value := family.deal.value):
            return Measured(Quantity(value.amount, value.currency))
        case "revenue" if contract.review.deal and contract.review.deal.revenue:
            return Measured(None, "not in the revenue table", absent=True)
        case "revenue":
            return Measured(None, "not known", "The review has no revenue table.")
        case "initial" if length := parse_length(term.initial):
            return Measured(
                Quantity(length.count, length.unit), doubt=unsure, evidence=term.evidence
            )
        case "start" if term.start:
            return Measured(_day(term.start), doubt=unsure, evidence=term.evidence)
        case "signed" if (file := contract.files[family.documents[0]]).agreement_date:
            doubt = (
                "The date can be read in two ways." if "agreement_date" in file.open_facts else None
            )
            evidence = file.fact_evidence.get("agreement_date", ())
            return Measured(_day(file.agreement_date), doubt=doubt, evidence=evidence)
    return _key_date(contract, name) if name in _EVENTS else Measured(None, "not read")


def _key_date(contract: Contract, name: str) -> Measured:
    term = contract.family.term
    key = next((one for one in contract.family.dates if one.event in _EVENTS[name]), None)
    day = term.expiry if name == "expiry" else key.date if key else None
    if day:
        sure = key.settled if key else term.settled
        doubt = None if sure else "The date is not settled."
        return Measured(_day(day), doubt=doubt, evidence=(key and key.evidence) or term.evidence)
    if key or term.status is Life.UNKNOWN:
        return Measured(None, "not worked out", evidence=key.evidence if key else term.evidence)
    doubt = (
        None
        if term.settled or (name != "expiry" and not _may_renew(contract))
        else "Its term is not settled."
    )
    return Measured(
        None, "no fixed end" if name == "expiry" else "none", doubt, term.evidence, True
    )


def _may_renew(contract: Contract) -> bool:
    cell = contract.family.provisions.get("renewal_term")
    return cell is None or cell.state is State.FOUND or not cell.settled


def _day(day: date) -> Quantity:
    return Quantity(day.toordinal(), DAY)
