"""Why a cell waits for a lawyer, with the causes that its votes do not show."""

from collections.abc import Sequence

from veridict.analysis.findings import State
from veridict.deal.audit.sample import Verdict
from veridict.deal.flags.figures import listed
from veridict.reports.answers import Answer
from veridict.results.cells import Cell


def doubts_of(
    cell: Cell,
    answer: Answer,
    missing: Sequence[str],
    unclear: Sequence[str],
    amended: bool,
    verdict: Verdict | None,
) -> tuple[str, ...]:
    """`unclear` names the documents that may have changed it. `verdict` is one against it."""
    causes = [f"{verdict.by} judged this answer wrong in the audit."] if verdict else []
    if cell.settled:
        return answer.queued_because, *causes
    if missing:
        causes.append(f"Not in the room, and could change it: {listed(missing)}.")
    if unclear:
        causes.append(f"Perhaps changed by {listed(unclear)}.")
    if cell.state is State.FOUND and cell.probability < 0.5 and not amended:
        causes.append("A close vote is shown as found, since a miss is worse than a false alarm.")
    if not causes and cell.lead_needed is not None and cell.lead >= cell.lead_needed:
        causes.append(_despite_the_vote(cell, amended))
    return "" if verdict else answer.queued_because, *causes


def _despite_the_vote(cell: Cell, amended: bool) -> str:
    if cell.mark:
        return "The jury is sure, but a lawyer had decided otherwise."
    if amended:
        return "The jury is sure of the words, but not of what the later documents leave of them."
    return "The vote alone would settle it. The doubt comes from the rest of its family."
