"""One agent's vote on one clause: which items are there, and then each item's fields."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from veridict.panel.agents.alignment import Claim, ItemT, Motion, align
from veridict.panel.sitting import Sitting
from veridict.voting.jury import Seat, decided, poll
from veridict.voting.tally import Ballot, Tally

BUILT_IN = -1
"""The built-in juror's place. It votes once, before the models."""
YES, NO, HEARD = "yes", "no", "heard"

Question = Callable[[int], str | None]
"""Gives the answer of the juror in a place, or None if it has none."""


class Hearing(Generic[ItemT]):
    def __init__(
        self, sitting: Sitting[Any, list[Claim[ItemT]]], built_in: Sequence[Claim[ItemT]]
    ) -> None:
        self.k = sitting.panel.k
        self.motions = [Motion({BUILT_IN: claim}) for claim in built_in]
        self._sitting = sitting
        self._jurors = {BUILT_IN: "built-in"}
        """By place, those that have answered."""
        self._asked = 0

    def hold(self) -> None:
        """Asks seats until every question is decided or none is left.

        A reply bought for one question may propose an item or upset another count. So after each
        purchase every question is counted afresh from all the replies, the earlier ones included.
        """
        while (
            self._buy([heard])
            or self._buy([presence(motion) for motion in self.motions])
            or self._buy(self._fields())
        ):
            pass

    def tally(self, question: Question) -> Tally[str]:
        ballots = (self.ballot(question, place) for place in self._jurors)
        return Tally(tuple(ballot for ballot in ballots if ballot))

    def is_voted_out(self, motion: Motion[ItemT]) -> bool:
        tally = self.tally(presence(motion))
        return decided(tally, self.k) and tally.standings()[0][0] == NO

    def _fields(self) -> list[Question]:
        standing = [motion for motion in self.motions if not self.is_voted_out(motion)]
        return [value(m, index) for m in standing for index in range(len(m.first.values))]

    def _buy(self, questions: Sequence[Question]) -> bool:
        """Polls the seats that were not yet asked. False if none was needed, or none is left."""
        first = self._asked

        def run(vote: Callable[[int], Any], seats: Iterable[int]) -> Iterable[Any]:
            called = list(seats)
            self._hear(first + max(called))
            return map(vote, called)

        seats = [Seat(_Voter(self, p), 1) for p in range(first, len(self._sitting.places))]
        poll(questions, seats, self.k, opening=list(map(self.tally, questions)), run=run)
        return self._asked > first

    def _hear(self, last: int) -> None:
        """A round's replies arrive together, and are aligned in the order of their seats."""
        places = self._sitting.places[self._asked : last + 1]
        replies = self._sitting.panel.run(self._sitting.reply, places)
        for place, claims in zip(places, replies, strict=True):
            if claims is not None:
                self._jurors[self._asked] = place.draw.model
                align(self.motions, self._asked, claims)
            self._asked += 1

    def ballot(self, question: Question, place: int) -> Ballot[str] | None:
        answer = question(place) if place in self._jurors else None
        return None if answer is None else Ballot(self._jurors[place], answer)


@dataclass(frozen=True)
class _Voter:
    hearing: Hearing[Any]
    place: int

    def vote(self, questions: Sequence[Question]) -> list[Ballot[str] | None]:
        return [self.hearing.ballot(question, self.place) for question in questions]


def heard(place: int) -> str | None:
    """Nothing more is taken to be in a clause until k replies have had the chance to name it."""
    return None if place == BUILT_IN else HEARD


def presence(motion: Motion[Any]) -> Question:
    return lambda place: YES if place in motion.claims else NO


def value(motion: Motion[Any], index: int) -> Question:
    """A juror that does not see the item has no say on its fields."""
    return lambda place: motion.claims[place].values[index] if place in motion.claims else None
