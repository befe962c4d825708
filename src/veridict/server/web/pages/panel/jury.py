"""The votes on a cell, as bars on one scale: against to the left, for to the right."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from veridict.analysis.findings import State
from veridict.reports import wording
from veridict.results.cells import Cell, Vote

_JURORS = {
    "rules": ("Rules", "Patterns of drafting, tried on every passage"),
    "linear": ("Word model", "Weighs the words and word pairs of every passage"),
    "encoder": ("Close reader", "A small neural model that reads the likeliest passages"),
    "context": ("Context", "Corrects the other three, from the contract as a whole"),
}
_MIDDLE = 50.0
_REACH = 48.0
"""The longest bar, in hundredths of the drawing's width."""


@dataclass(frozen=True, slots=True)
class Bar:
    name: str
    about: str
    found: bool
    weight: float
    x: float
    width: float


@dataclass(frozen=True, slots=True)
class JuryView:
    votes: tuple[Bar, ...]
    lead: Bar
    needed: float | None
    needed_x: float | None
    split: str
    said: str
    models: str
    """How the language models voted, if any did."""


def jury_of(cell: Cell) -> JuryView | None:
    if not cell.votes:
        return None
    ballots: defaultdict[tuple[str, bool], list[float]] = defaultdict(list)
    for vote in cell.votes:
        ballots[vote.juror, vote.value == State.FOUND].append(vote.weight)
    needed = cell.lead_needed
    scale = _REACH / (max(cell.lead, needed or 0, *map(sum, ballots.values())) or 1)

    def bar(name: str, about: str, found: bool, weight: float) -> Bar:
        width = round(weight * scale, 2)
        return Bar(name, about, found, weight, _MIDDLE if found else _MIDDLE - width, width)

    votes = (
        bar(*_named(juror, len(weights)), found, sum(weights))
        for (juror, found), weights in ballots.items()
    )
    among, found = _leader(cell)
    in_favour = sum(vote.value == State.FOUND for vote in cell.votes)
    return JuryView(
        votes=tuple(votes),
        lead=bar("Lead", "One side’s weight, less the other’s", found, cell.lead),
        needed=needed,
        needed_x=needed and round(_MIDDLE + needed * scale * (1 if found else -1), 2),
        split=f"{in_favour} for, {len(cell.votes) - in_favour} against",
        said=_said(among, found, cell.lead, needed),
        models=wording.rivals(cell.rivals),
    )


def _named(juror: str, ballots: int) -> tuple[str, str]:
    name, about = _JURORS.get(juror, (juror, "A language model"))
    return name + (f" ({ballots} votes)" if ballots > 1 else ""), about


def _leader(cell: Cell) -> tuple[str, bool]:
    """Models that have not been measured are counted apart from the built-in jurors."""
    counts = (
        ("", cell.votes),
        (" among the built-in jurors", [vote for vote in cell.votes if vote.juror in _JURORS]),
        (" among the language models", [vote for vote in cell.votes if vote.juror not in _JURORS]),
    )
    for among, votes in counts:
        if math.isclose(abs(net := _net(votes)), cell.lead, abs_tol=0.01):
            return among, net > 0
    return "", _net(cell.votes) > 0


def _net(votes: Iterable[Vote]) -> float:
    return sum(vote.weight if vote.value == State.FOUND else -vote.weight for vote in votes)


def _said(among: str, found: bool, lead: float, needed: float | None) -> str:
    ahead = f"“{'Found' if found else 'Not found'}” leads by {lead:.2f}{among}"
    if needed is None:
        return f"{ahead}. No lead could settle this answer."
    return f"{ahead}, {'which reaches' if lead >= needed else 'short of'} the {needed:.2f} needed."
