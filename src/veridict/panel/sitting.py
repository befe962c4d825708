"""One question before the panel. A seat is asked once, and its reply votes on every field."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from veridict.llm.asking import Prompt, R, Subject
from veridict.panel.panel import Panel, Place
from veridict.voting.jury import Seat, poll
from veridict.voting.tally import Ballot, Tally

T = TypeVar("T")
Q = TypeVar("Q")


class Sitting(Generic[R, T]):
    """`prompts` are the wordings of one prompt. `read` checks a reply, and may raise `Rejected`."""

    def __init__(
        self, panel: Panel, subject: Subject, prompts: Sequence[Prompt[R]], read: Callable[[R], T]
    ) -> None:
        self.panel = panel
        self.subject = subject
        self.places = panel.places(len(prompts))
        self._prompts = prompts
        self._read = read
        self._replies: dict[Place, T | None] = {}

    @property
    def replies(self) -> list[T]:
        """The valid replies so far, in the order of the seats."""
        return [reply for place in self.places if (reply := self._replies.get(place)) is not None]

    @property
    def calls(self) -> int:
        return len(self._replies)

    def reply(self, place: Place) -> T | None:
        if place not in self._replies:
            prompt = self._prompts[place.wording]
            answer = self.panel.line.ask(prompt, place.draw, self.subject, self._read)
            self._replies[place] = answer
        return self._replies[place]

    def poll(
        self,
        fields: Sequence[Q],
        value: Callable[[T, Q], str | None],
        opening: Sequence[Tally[str]] | None = None,
    ) -> list[Tally[str]]:
        """Equal votes on each field, until one value is `panel.k` ahead or the seats run out.

        `value` gives None to abstain. A later poll, on fields that the replies have since brought
        up, asks only the seats that were not yet heard. `opening` holds other jurors' votes.
        """
        seats = [Seat(_Voter(self, place, value), 1) for place in self.places]
        return poll(fields, seats, self.panel.k, opening=opening, run=self.panel.run)


@dataclass(frozen=True)
class _Voter(Generic[R, T, Q]):
    sitting: Sitting[R, T]
    place: Place
    value: Callable[[T, Q], str | None]

    def vote(self, questions: Sequence[Q]) -> list[Ballot[str] | None]:
        reply = self.sitting.reply(self.place)
        values = [None if reply is None else self.value(reply, field) for field in questions]
        return [None if v is None else Ballot(self.place.draw.model, v) for v in values]
