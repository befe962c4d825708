"""What one row of the matrix gives, and which of several actions leads."""

from collections.abc import Iterable
from dataclasses import dataclass

from veridict.deal.positions.matrix import Matrix, Result
from veridict.results.positions import Action, Structure

# A question for a lawyer may end in a consent, so it outranks a notice. It does not hide a right
# to terminate or a payment that is known.
_STRENGTH = (
    Action.NONE,
    Action.NOTICE,
    Action.REVIEW,
    Action.PAYMENT,
    Action.TERMINATION_RIGHT,
    Action.CONSENT,
)


@dataclass(frozen=True, slots=True)
class Effect:
    rule: str
    action: Action
    reason: str
    """A sentence, without its full stop."""
    otherwise: Action | None = None
    """What else may follow, where the matrix or a fact outside the contract leaves it open."""

    @property
    def outcomes(self) -> set[Action]:
        return {self.action} if self.otherwise is None else {self.action, self.otherwise}


@dataclass(frozen=True, slots=True)
class Column:
    """The matrix under one structure and one law."""

    matrix: Matrix
    structure: Structure
    law: str | None = None

    def apply(self, rule: str, action: Action) -> Effect:
        """`action` is what follows if the wording is triggered."""
        row = self.matrix.row(rule)
        entry = row.entry(self.structure, self.law)
        reason = f"{row.wording}; {entry.reason}"
        if entry.result is Result.REVIEW:
            return Effect(rule, Action.REVIEW, reason, action)
        if entry.result is Result.TRIGGERED:
            return Effect(rule, action, reason, None if entry.sure else Action.NONE)
        return Effect(rule, Action.NONE, reason, None if entry.sure else action)


def strongest(actions: Iterable[Action]) -> Action:
    return max(actions, key=_STRENGTH.index, default=Action.NONE)


def leading(effects: Iterable[Effect]) -> Effect:
    """The strongest and, among equals, one that is sure. If none bites, one that may."""
    return max(
        effects,
        key=lambda e: (_STRENGTH.index(e.action), (e.otherwise is None) != (e.action == "none")),
    )


def combined(*parts: set[Action]) -> set[Action]:
    """Every action that may lead, when each part may have any of its own."""
    floor = strongest(min(part, key=_STRENGTH.index) for part in parts)
    return {strongest((action, floor)) for part in parts for action in part}
