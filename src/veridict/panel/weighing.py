"""Measured models on a cell: each ballot adds its log-odds to those of the built-in jury."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from veridict.analysis.findings import Finding, State
from veridict.panel.cell_question import CellVote
from veridict.panel.measurements import Weight
from veridict.panel.panel import Panel, Place
from veridict.panel.settling import measured_lead
from veridict.voting.jury import Seat, poll
from veridict.voting.tally import Ballot, Tally


def weighed_poll(
    panel: Panel,
    finding: Finding,
    places: Sequence[Place],
    reply: Callable[[Place], CellVote | None],
    weights: Mapping[str, Weight],
    leads: tuple[tuple[float, float], ...],
) -> Tally[str]:
    """The built-in ballots and then the models', until the lead would settle the cell."""
    needed = {s.value: measured_lead(finding, s, leads, panel.max_error) for s in State}
    # Where no lead can settle, the votes still tell the lawyer something, but must end somewhere.
    enough = needed[State.FOUND] or panel.k
    jurors = [_Juror(place, reply, weights[place.draw.model]) for place in places]
    seats = [Seat(juror, max(juror.weight.found, juror.weight.not_found)) for juror in jurors]

    def k(_: str, tally: Tally[str]) -> float:
        return needed[tally.standings()[0][0]] or enough

    return poll([finding.provision], seats, k, opening=[finding.tally], run=panel.run)[0]


@dataclass(frozen=True, slots=True)
class _Juror:
    place: Place
    reply: Callable[[Place], CellVote | None]
    weight: Weight

    def vote(self, questions: Sequence[str]) -> list[Ballot[str] | None]:
        vote = self.reply(self.place)
        if vote is None:
            return [None]
        weight = self.weight.found if vote.state is State.FOUND else self.weight.not_found
        return [Ballot(self.place.draw.model, vote.state.value, weight)]
