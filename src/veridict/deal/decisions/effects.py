"""What a decision does to the record that it is about.

One that is stale leaves the machine's answer, and opens it if the lawyer had said otherwise.
"""

from collections.abc import Sequence

from veridict.analysis.findings import State
from veridict.deal.decisions.records import Entry, Reading
from veridict.results.cells import Cell, Evidence, Ruling
from veridict.results.deal import RedFlag
from veridict.results.positions import Action, Outcome, Position, Step, Structure

LAWYERS_RULE = "decision"


def decided_cell(cell: Cell, entry: Entry, reading: Reading, evidence: Sequence[Evidence]) -> Cell:
    # A later release may read terms that the lawyer never saw.
    both_found = cell.state is reading.state is State.FOUND
    newer = {n: v for n, v in cell.terms.items() if both_found and n not in reading.terms}
    return cell.model_copy(
        update={
            "state": reading.state,
            "settled": True,
            "evidence": tuple(evidence),
            "terms": reading.terms | newer,
            "open_terms": reading.open_terms + tuple(n for n in cell.open_terms if n in newer),
            "term_sources": cell.term_sources if tuple(evidence) == cell.evidence else (),
            "agreed_terms": (),
            "mark": entry.mark(),
        }
    )


def stale_cell(cell: Cell, entry: Entry, reading: Reading, reason: str) -> Cell:
    agrees = cell.state is reading.state and all(
        cell.terms.get(name) == value for name, value in reading.terms.items()
    )
    return cell.model_copy(update={"settled": cell.settled and agrees, "mark": entry.mark(reason)})


def decided_position(
    position: Position, entry: Entry, structure: Structure, stale: str | None
) -> Position:
    action = entry.action or position.action
    if stale:
        settled = position.settled and position.action is action
        outcome = Outcome(action=position.action, settled=settled, reason=position.reason)
        update: dict[str, object] = {}
    else:
        said = f"Decided by {entry.by}" + (f": {entry.note}" if entry.note else ".")
        reason = position.reason if position.action is action else said
        outcome = Outcome(action=action, settled=True, reason=reason)
        update = {"steps": _steps(position, action, reason), "depends_on": ()}
    update |= {"by_structure": position.by_structure | {structure: outcome}}
    return position.model_copy(update={**dict(outcome), **update, "mark": entry.mark(stale)})


def decided_flag(flag: RedFlag, entry: Entry, stale: str | None) -> RedFlag:
    update: dict[str, object] = {"mark": entry.mark(stale)}
    if not stale:
        update |= {"settled": True, "doubt": None}
        if entry.ruling is not Ruling.DISMISSED:
            update["severity"] = entry.severity
    return flag.model_copy(update=update)


def _steps(position: Position, action: Action, reason: str) -> tuple[Step, ...]:
    """The action is the strongest step, so stronger ones go and weaker ones stay."""
    if action is Action.NONE:
        return ()
    order: list[Action] = [other for other in Action if other is not Action.REVIEW]
    weaker = [s for s in position.steps if s.action in order[order.index(action) + 1 :]]
    own = [s.model_copy(update={"settled": True}) for s in position.steps if s.action is action]
    if not own:
        provision = next((step.provision for step in position.steps), "change_of_control")
        own.append(
            Step(
                action=action,
                provision=provision,
                rule=LAWYERS_RULE,
                reason=reason,
                settled=True,
                evidence=position.evidence,
            )
        )
    return (*own, *weaker)
