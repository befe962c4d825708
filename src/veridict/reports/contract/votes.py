"""Tallies as the report shows them, and how far each item can be relied on."""

from collections import Counter
from collections.abc import Iterable

from veridict.analysis.agents.precision import measured_precision
from veridict.analysis.agents.records import Agent, FieldVote, Item
from veridict.analysis.findings import Doubt
from veridict.reports.contract.record.parts import Agreement, Answer, Count
from veridict.results.cells import Cell, Vote
from veridict.voting.tally import Ballot, Tally

BUILT_IN = "built-in"


def is_model(juror: str) -> bool:
    """A model is named `provider:name`."""
    return ":" in juror


def cell_status(cell: Cell) -> Agreement:
    if not cell.settled:
        return Agreement.UNDECIDED
    return Agreement.AGREED if Doubt.UNMEASURED_MODELS in cell.unmeasured else Agreement.SETTLED


def cell_count(provision: str, cell: Cell) -> Count:
    tally = Tally(tuple(Ballot(vote.juror, vote.value, vote.weight) for vote in cell.votes))
    return Count(
        question=provision,
        status=cell_status(cell),
        answers=_answers(tally),
        ballots=cell.votes,
        lead=cell.lead,
        lead_needed=cell.lead_needed,
    )


def field_count(vote: FieldVote) -> Count:
    return Count(
        question=vote.field,
        status=_status([vote]),
        answers=_answers(vote.tally),
        ballots=tuple(
            Vote(juror=ballot.juror, value=ballot.value, weight=ballot.weight)
            for ballot in vote.tally.ballots
        ),
        lead=round(vote.tally.lead, 6),
    )


def item_status(item: Item) -> Agreement:
    return _status(item.votes) if item.votes else Agreement.BUILT_IN


def is_built_in(item: Item) -> bool:
    """False for an item that only models proposed."""
    return not item.votes or any(
        ballot.juror == BUILT_IN and ballot.value == "yes" for ballot in item.votes[0].tally.ballots
    )


def item_confidence(agent: Agent, item: Item) -> float | None:
    """The built-in agent's precision says nothing of a model's item, or of a disputed one."""
    applies = is_built_in(item) and all(vote.decided for vote in item.votes)
    return measured_precision(agent) if applies else None


def rounds(count: Count) -> int | None:
    """The built-in jurors are heard one at a time. The rounds of models are not recorded."""
    return None if any(is_model(vote.juror) for vote in count.ballots) else len(count.ballots)


def _status(votes: Iterable[FieldVote]) -> Agreement:
    votes = list(votes)
    if not all(vote.decided for vote in votes):
        return Agreement.UNDECIDED
    return Agreement.SETTLED if all(vote.measured for vote in votes) else Agreement.AGREED


def _answers(tally: Tally[str]) -> tuple[Answer, ...]:
    votes = Counter(ballot.value for ballot in tally.ballots)
    return tuple(
        Answer(value=value, votes=votes[value], weight=round(weight, 3))
        for value, weight in tally.standings()
    )
