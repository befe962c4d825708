"""What the room's report and review.json say of one contract's risk."""

from enum import StrEnum

from pydantic import BaseModel, ConfigDict

CONTRACTS = "contracts"


class Rating(StrEnum):
    CRITICAL = "CRITICAL"
    HIGH = "HIGH"
    MEDIUM = "MEDIUM"
    LOW = "LOW"
    NONE_FOUND = "NONE_FOUND"
    """No issue, and no doubt either."""
    UNDETERMINED = "UNDETERMINED"
    """Nothing grave was found, but too much is open or unread to say so."""


RATINGS = {
    Rating.CRITICAL: "Critical",
    Rating.HIGH: "High",
    Rating.MEDIUM: "Medium",
    Rating.LOW: "Low",
    Rating.NONE_FOUND: "No issue found",
    Rating.UNDETERMINED: "Undetermined",
}


class RiskSummary(BaseModel):
    model_config = ConfigDict(frozen=True)

    rating: Rating
    score: float | None
    critical: int
    high: int
    medium: int
    low: int
    open_questions: int
    headline: str | None
    """The gravest issue."""
    report: str
    """The contract's own page, relative to the workspace."""


def stored_at(contract_id: str, suffix: str) -> str:
    """Where a review keeps a contract's detailed report, relative to the workspace."""
    return f"{CONTRACTS}/{contract_id}.{suffix}"
