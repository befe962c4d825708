"""The typed terms that are sure enough to compare, and lengths of time on one scale."""

from veridict.analysis.findings import Doubt, Finding, State, TermValue
from veridict.analysis.terms.patterns import plain
from veridict.analysis.terms.quantities.periods import Period, periods

SURE_FROM = 0.8
"""The least probability at which a finding is compared with anything."""

PARTY_TERMS = frozenset(
    {"bound", "subject", "protects", "holders", "notice_by", "indemnitors"}
    | {"holder", "beneficiary", "exception_holders"}
)
PERIOD_TERMS = frozenset({"notice", "notice_period", "earliest_notice_period", "period"})
RESTATED = frozenset({"notice_days", "days", "effects", "holder_is_other_party", "days_meaning"})
"""Terms that say again what another term says."""

_CHOICES = {
    "consent_standard": "sole_discretion not_unreasonably_withheld unspecified",
    "exceptions": "affiliate merger asset_sale",
    "exception_conditions": "not_competitor assumption notice remains_liable financial_standing",
    "notice_timing": "prior later",
    "breach_results": "void termination_right default",
    "effect": "consent termination_right payment notice none",
    "effects": "consent termination_right payment notice none",
    "condition": "acquirer_is_competitor double_trigger",
    "triggers": "share_sale merger asset_sale board_change management_change undefined",
    "days_meaning": "exercise_window notice_period",
    "basis": "fixed fees greater_of lesser_of exclusion_only redacted",
    "carve_outs": "fraud gross_negligence wilful_misconduct confidentiality death_or_injury "
    "indemnity ip_infringement data_breach payment",
    "basket_type": "tipping deductible",
}
CHOICES = {term: tuple(values.split()) for term, values in _CHOICES.items()}


def is_sure(finding: Finding) -> bool:
    likely = finding.state is State.FOUND and finding.probability >= SURE_FROM
    return likely and bool(finding.evidence) and Doubt.WEAK_SCAN not in finding.doubts


def settled_terms(finding: Finding | None) -> dict[str, TermValue]:
    """Those that the clause states and that are not open. `notice` carries its unit."""
    if finding is None or not is_sure(finding):
        return {}
    terms = finding.terms
    values: dict[str, TermValue] = {
        k: v for k, v in terms.values.items() if v is not None and k not in terms.open
    }
    notice, unit = values.pop("notice", None), values.pop("notice_unit", None)
    if notice is not None and unit:
        values["notice"] = f"{notice} {str(unit).replace('_', ' ')}"
    return values


def as_tuple(value: TermValue) -> tuple[bool | int | float | str, ...]:
    return () if value is None else value if isinstance(value, tuple) else (value,)


def period_in(words: str) -> Period | None:
    """The last period in some words, unless its figure is in doubt."""
    found = periods(plain(words).lower())
    return found[-1] if found and not found[-1].figure.doubtful else None


def days_in(words: str) -> float | None:
    """Five business days count as a week."""
    period = period_in(words)
    if period is None or period.days is None:
        return None
    return period.days * 7 / 5 if period.unit == "business_days" else period.days
