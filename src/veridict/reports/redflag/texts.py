"""The report's standing text, and its words for figures and results."""

from collections.abc import Sequence
from datetime import date
from functools import cache
from pathlib import Path

from veridict.analysis.agents.records import Severity
from veridict.results.positions import Action, Outcome, Structure
from veridict.toml_files import Table, read_toml

STRUCTURES = {
    Structure.STOCK_PURCHASE: "Stock purchase",
    Structure.ASSET_PURCHASE: "Asset purchase",
    Structure.FORWARD_MERGER: "Forward merger",
    Structure.REVERSE_TRIANGULAR_MERGER: "Reverse triangular merger",
}
ACTIONS = {
    Action.CONSENT: "Consent",
    Action.TERMINATION_RIGHT: "Right to terminate",
    Action.PAYMENT: "Payment",
    Action.NOTICE: "Notice",
    Action.REVIEW: "Not cleared",
    Action.NONE: "Not triggered",
}
"""The strongest first."""


class Texts(Table):
    legend: tuple[str, ...]
    kind: str
    status: str
    exceptions_only: str
    buyer_group: str
    assumptions: tuple[str, ...]
    severities: dict[Severity, str]
    protections: dict[str, str]
    limits: dict[str, str]


@cache
def texts() -> Texts:
    return read_toml(Path(__file__).with_suffix(".toml"), Texts)


def result_of(outcome: Outcome | None) -> Action:
    """A contract is cleared only by a "none" that is settled."""
    if outcome is None or (outcome.action is Action.NONE and not outcome.settled):
        return Action.REVIEW
    return outcome.action


def day(when: date) -> str:
    return f"{when.day}\xa0{when:%b}\xa0{when.year}"


def agreeing(count: int, one: str, many: str) -> str:
    """Such as "1 contract needs" or "3 contracts need"."""
    return f"{count:,} {one if count == 1 else many}"


def sentence(text: str) -> str:
    text = text.strip()
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", ".”", "?")) else ".")


def sentences(*parts: str | Sequence[str] | None) -> str:
    said = (part if isinstance(part, str) else " ".join(part) for part in parts if part)
    return " ".join(said)
