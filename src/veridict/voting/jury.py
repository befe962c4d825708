"""First-to-ahead-by-k: jurors vote until one answer leads every other by k."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from veridict.voting.tally import Ballot, Tally, V

Q = TypeVar("Q")
Q_contra = TypeVar("Q_contra", contravariant=True)

Run = Callable[[Callable[[int], Any], Iterable[int]], Iterable[Any]]
"""`map`, or the `map` of a pool of threads."""

_ROUNDING = 1e-9


class Juror(Protocol[Q_contra, V]):
    """Anything that answers small, typed questions: a rule, a trained model, a language model."""

    def vote(self, questions: Sequence[Q_contra]) -> Sequence[Ballot[V] | None]:
        """A ballot for each question, or None for no vote. A batch lets a model share its work."""


@dataclass(frozen=True)
class Seat(Generic[Q, V]):
    """One vote. A deterministic juror takes one seat; one that samples may take several."""

    juror: Juror[Q, V]
    weight: float = math.inf
    """The most that its ballot can weigh. Unbounded, it could decide, and so is heard alone."""


def poll(
    questions: Sequence[Q],
    seats: Sequence[Seat[Q, V]],
    k: float | Callable[[Q, Tally[V]], float],
    *,
    opening: Sequence[Tally[V]] | None = None,
    run: Run = map,
) -> list[Tally[V]]:
    """The tally of each question, continued from `opening` if votes were cast before.

    Each round hears, through `run`, the fewest seats that could decide a question. So k equal
    votes go out together, and no vote is asked for that a count one by one would have spared. A
    seat that gives no vote is made up for by the next.

    If the seats run out, the question keeps its votes and a lead below k: it is undecided, never
    given to the plurality. `k` may depend on the question and on which answer leads.
    """
    if not callable(k) and not k > 0:
        raise ValueError("k must be above zero")
    tallies = [Tally[V]()] * len(questions) if opening is None else list(opening)
    heard = [0] * len(questions)
    undecided: Iterable[int] = range(len(questions))
    while True:
        docket: defaultdict[int, list[int]] = defaultdict(list)
        for index in undecided:
            needed = k(questions[index], tallies[index]) if callable(k) else k
            shortfall = needed - tallies[index].lead
            while shortfall > _ROUNDING and heard[index] < len(seats):
                docket[heard[index]].append(index)
                shortfall -= seats[heard[index]].weight
                heard[index] += 1
        if not docket:
            return tallies
        for index, ballot in _hear(docket, questions, seats, run):
            tallies[index] = Tally((*tallies[index].ballots, ballot))
        undecided = sorted({index for indexes in docket.values() for index in indexes})


def decided(tally: Tally[V], k: float) -> bool:
    return k - tally.lead <= _ROUNDING


def _hear(
    docket: dict[int, list[int]], questions: Sequence[Q], seats: Sequence[Seat[Q, V]], run: Run
) -> list[tuple[int, Ballot[V]]]:
    """In the order of the seats, whichever answers first, so that a poll can be repeated."""
    places = sorted(docket)
    votes = run(
        lambda place: seats[place].juror.vote([questions[i] for i in docket[place]]), places
    )
    return [
        (index, ballot)
        for place, ballots in zip(places, votes, strict=True)
        for index, ballot in zip(docket[place], ballots, strict=True)
        if ballot is not None
    ]
