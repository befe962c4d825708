"""The deal's result for each contract, named and counted once for every deliverable."""

from collections import Counter
from dataclasses import dataclass

from veridict.results.families import Family
from veridict.results.positions import Action, Outcome, Structure
from veridict.results.review import Review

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
TRIGGERED = (Action.CONSENT, Action.TERMINATION_RIGHT, Action.PAYMENT, Action.NOTICE)
HOW_COUNTED = (
    "Each contract counts once, under its strongest result on the best reading. A contract is "
    "cleared only when “not triggered” is settled."
)


@dataclass(frozen=True, slots=True)
class Tally:
    """The contracts under one structure, by result."""

    structure: Structure
    chosen: bool
    counts: Counter[Action]
    unsettled: Counter[Action]
    """How many of those that are triggered are so only on the best reading."""

    @property
    def name(self) -> str:
        return STRUCTURES[self.structure] + (" (this deal)" if self.chosen else "")

    def figure(self, action: Action) -> str:
        """Such as "12 (3)", of which three are unsettled."""
        doubtful = self.unsettled[action]
        return f"{self.counts[action]:,}" + (f" ({doubtful:,})" if doubtful else "")


def result_of(outcome: Outcome | None) -> Action:
    """A contract is cleared only by a "none" that is settled."""
    if outcome is None or (outcome.action is Action.NONE and not outcome.settled):
        return Action.REVIEW
    return outcome.action


def result_in_words(outcome: Outcome | None) -> str:
    result = result_of(outcome)
    doubtful = outcome and result in TRIGGERED and not outcome.settled
    return ACTIONS[result] + (" (unsettled)" if doubtful else "")


def outcome_under(family: Family, structure: Structure, review: Review) -> Outcome | None:
    """Under the deal's own structure it is the position, which a lawyer may have decided."""
    if family.deal is None or _is_chosen(structure, review):
        return family.deal
    return family.deal.by_structure.get(structure)


def tally(review: Review, structure: Structure) -> Tally:
    outcomes = [outcome_under(family, structure, review) for family in review.families]
    unsettled = (o.action for o in outcomes if o and o.action in TRIGGERED and not o.settled)
    counts = Counter(map(result_of, outcomes))
    return Tally(structure, _is_chosen(structure, review), counts, Counter(unsettled))


def _is_chosen(structure: Structure, review: Review) -> bool:
    return review.deal is not None and review.deal.profile.structure is structure
