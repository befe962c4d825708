"""First-to-ahead-by-k: jurors vote in turn until one answer leads every other by k."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from veridict.voting.tally import Ballot, Tally, V

Q = TypeVar("Q")
Q_contra = TypeVar("Q_contra", contravariant=True)


class Juror(Protocol[Q_contra, V]):
    """Anything that answers small, typed questions: a rule, a trained model, a language model."""

    def vote(self, questions: Sequence[Q_contra]) -> Sequence[Ballot[V] | None]:
        """A ballot for each question, or None to abstain. A batch lets a model share its work."""


def poll(questions: Sequence[Q], jurors: Iterable[Juror[Q, V]], k: float) -> list[Tally[V]]:
    """The tally of each question. A juror hears only the questions that are still open.

    Seat the cheap jurors first, and a deterministic one only once. If the jurors run out, the
    question keeps its votes and a lead below k: it is undecided, never given to the plurality.
    """
    if not k > 0:
        raise ValueError("k must be above zero")
    tallies: list[Tally[V]] = [Tally() for _ in questions]
    undecided = list(range(len(questions)))
    seats = iter(jurors)
    while undecided and (juror := next(seats, None)) is not None:
        ballots = juror.vote([questions[index] for index in undecided])
        for index, ballot in zip(undecided, ballots, strict=True):
            if ballot is not None:
                tallies[index] = Tally((*tallies[index].ballots, ballot))
        undecided = [index for index in undecided if tallies[index].lead < k]
    return tallies
