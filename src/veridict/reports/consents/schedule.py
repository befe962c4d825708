"""What the schedule says. Every contract is triggered, not cleared, or cleared with a reason."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from veridict.deal.flags.figures import listed
from veridict.deal.names import Likeness, best_likeness
from veridict.reports import wording
from veridict.reports.answers import Quote, quotes_of
from veridict.reports.digest import Digest
from veridict.reports.families import FamilyRow, family_rows
from veridict.reports.outcomes import ACTIONS, STRUCTURES, TRIGGERED, result_of, tally
from veridict.results.dates import NoticeTerms
from veridict.results.deal import Deal
from veridict.results.positions import Action, Position, Step, Structure

TITLE = "Consents and notices schedule"
LEGEND = "Privileged and confidential. Draft, subject to review by counsel."
BASIS = {
    "Unsettled": "The row is the best reading, and a lawyer should confirm it before acting.",
    "Not cleared": "No action is known to be needed, but none is ruled out. Do not treat these "
    "contracts as clear.",
    "Send by": "Worked from the closing date. Business days skip weekends, not public holidays.",
    "Law": "The effect of each structure follows a playbook of defaults based on US practice, "
    "for counsel to confirm under the law that governs each contract.",
}
_STANDARDS = {
    "outright_ban": "Banned outright: a waiver is needed",
    "not_unreasonably_withheld": "Not to be unreasonably withheld",
}
_CLOSING_CONDITION = "closing condition"


@dataclass(frozen=True, slots=True)
class Item:
    """A contract under this deal. `step` is the thing to do, or else restates the position."""

    number: int
    row: FamilyRow
    position: Position
    step: Step

    @property
    def quotes(self) -> tuple[Quote, ...]:
        return quotes_of(self.step.evidence)

    @property
    def action(self) -> str:
        return self.step.label or ACTIONS[result_of(self.position)]

    @property
    def settled(self) -> bool:
        return self.step.settled and self.step.action is not Action.REVIEW

    @property
    def doubt(self) -> str:
        doubt = self.position.doubt or ""
        if self.settled:
            return f"More may be needed. {doubt}" if doubt else ""
        return doubt or "This is the best reading, and is not certain."

    @property
    def decision(self) -> str:
        """On the action itself, or else on the clause behind it."""
        clause = self.row.answers.get(self.step.provision)
        on_clause = f"Clause: {clause.decision}" if clause and clause.decision else ""
        return wording.decision(self.position.mark) or on_clause

    @property
    def standard(self) -> str | None:
        """None where no consent is asked for."""
        if self.step.action is not Action.CONSENT:
            return None
        standard = self.step.consent_standard
        said = wording.term_value(standard).capitalize() if standard else wording.NOT_STATED
        return _STANDARDS.get(standard or "", said)

    @property
    def closing_condition(self) -> bool:
        return self.step.action is not Action.NOTICE and any(
            flag.protection == _CLOSING_CONDITION and self.step.provision in flag.provisions
            for flag in self.row.flags
        )

    @property
    def notice(self) -> NoticeTerms | None:
        """The other side's own entry, or else what the clause says for every party."""
        others, notices = self.position.sides.counterparties, self.row.family.notices
        theirs = (
            n for n in notices if n.party and best_likeness(n.party, others) > Likeness.DIFFERENT
        )
        if own := next(theirs, None):
            return own
        no_address = {"party": None, "address": None, "copy_to": None}
        return notices[0].model_copy(update=no_address) if notices else None


class Schedule:
    def __init__(self, digest: Digest, deal: Deal) -> None:
        self.digest, self.review, self.profile = digest, digest.review, deal.profile
        self.rows = family_rows(digest)
        self.tallies = [tally(self.review, structure) for structure in Structure]
        self.counts = next(each.counts for each in self.tallies if each.chosen)
        placed = [(row, row.family.deal) for row in self.rows if row.family.deal]
        placed.sort(key=lambda pair: list(ACTIONS).index(result_of(pair[1])))
        numbers = count(1)
        self.triggered = [
            Item(next(numbers), row, position, step)
            for row, position in placed
            for step in _to_do(position)
        ]
        self.uncleared, self.cleared = (
            [Item(next(numbers), row, p, _restated(p)) for row, p in placed if result_of(p) is idle]
            for idle in (Action.REVIEW, Action.NONE)
        )

    def summary(self) -> str:
        triggered = sum(self.counts[action] for action in TRIGGERED)
        return (
            f"The {STRUCTURES[self.profile.structure].lower()} calls for action on {triggered:,} "
            f"of {wording.counted(len(self.rows), 'contract')}, with "
            f"{self.counts[Action.REVIEW]:,} not yet cleared and "
            f"{self.counts[Action.NONE]:,} not triggered."
        )

    def unread(self) -> str:
        files = wording.counted(len(self.digest.unread), "file")
        return f"This leaves out {files} that could not be read." if self.digest.unread else ""

    def particulars(self) -> Iterator[tuple[str, str]]:
        profile, as_of = self.profile, self.review.as_of
        yield "Target", listed(profile.target)
        yield "Structure", STRUCTURES[profile.structure]
        yield "Closing", wording.day(profile.closing) if profile.closing else "Not given"
        if as_of:
            yield "As of", wording.day(as_of)

    def is_late(self, item: Item) -> bool:
        send_by, as_of = item.step.send_by, self.review.as_of
        return bool(send_by and as_of and send_by < as_of)


def _to_do(position: Position) -> Sequence[Step]:
    """A step that only asks for review is listed as not cleared, unless another is triggered."""
    if position.action in TRIGGERED:
        return position.steps or [_restated(position)]
    return [step for step in position.steps if step.action in TRIGGERED]


def _restated(position: Position) -> Step:
    return Step(
        action=position.action,
        provision="",
        rule="",
        reason=position.reason,
        settled=position.settled,
        evidence=position.evidence,
    )
