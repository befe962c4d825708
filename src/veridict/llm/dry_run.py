"""The caller that sends nothing, and notes what it would have had to buy."""

import math
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from veridict.llm.asking import Draw, Prompt, R, Subject, T
from veridict.llm.judging import judge
from veridict.llm.ledger import Ledger, call_key
from veridict.llm.models import Model, by_id
from veridict.llm.prices import cost_of
from veridict.llm.tokens import Tokens, least_use

_SPREAD = 2
"""The most tokens of a prompt, as a multiple of the fewest. It is an estimate, not a bound."""


@dataclass(frozen=True, slots=True)
class Amount:
    calls: int
    input_tokens: int
    output_tokens: int
    cost: float | None
    """In US dollars. None if the price is not known."""


@dataclass(frozen=True, slots=True)
class Estimate:
    model: str
    host: str
    documents: int
    """From which text could be sent."""
    recorded: int
    """Replies that are in the ledger, and so are in neither amount."""
    least: Amount
    """If the first votes all agree, in as few words as they can."""
    most: Amount
    """If every seat is heard, and each reply runs to its limit."""


@dataclass(frozen=True, slots=True)
class _Wanted:
    vote_index: int
    least: Tokens
    most: Tokens


@dataclass
class _Asked:
    wanted: dict[str, _Wanted] = field(default_factory=dict)
    recorded: set[str] = field(default_factory=set)
    documents: set[str] = field(default_factory=set)


class DryRunCaller:
    """It needs no key, and writes nothing."""

    def __init__(self, models: Iterable[Model], ledger: Ledger) -> None:
        self._models = by_id(models)
        self._ledger = ledger
        self._asked = {name: _Asked() for name in self._models}
        self._lock = threading.Lock()

    def ask(
        self, prompt: Prompt[R], draw: Draw, subject: Subject, read: Callable[[R], T]
    ) -> T | None:
        model, asked = self._models[draw.model], self._asked[draw.model]
        key = call_key(model, prompt, draw)
        if recorded := self._ledger.find(key, subject.document_id):
            with self._lock:
                asked.recorded.add(key)
            return judge(recorded, prompt, read)[1]
        least = least_use(prompt)
        most = Tokens(least.input * _SPREAD, prompt.max_tokens + model.allowance)
        with self._lock:
            asked.wanted[key] = _Wanted(draw.vote_index, least, most)
            asked.documents.add(subject.document_id)
        return None

    def estimate(self, opening: int = 3) -> tuple[Estimate, ...]:
        """`opening` is the fewest seats that could decide a question."""
        with self._lock:
            return tuple(self._estimate(model, opening) for model in self._models.values())

    def _estimate(self, model: Model, opening: int) -> Estimate:
        asked = self._asked[model.id]
        wanted = asked.wanted.values()
        least = _amount(model, [draw.least for draw in wanted if draw.vote_index < opening])
        most = _amount(model, [draw.most for draw in wanted])
        return Estimate(
            model.id, model.host, len(asked.documents), len(asked.recorded), least, most
        )


def _amount(model: Model, uses: Sequence[Tokens]) -> Amount:
    cost = None
    if cost_of(model, Tokens(1, 1)) is not None:
        # Call by call, because a price can rise with the length of one prompt.
        prices = {use: cost_of(model, use) or 0.0 for use in set(uses)}
        cost = math.fsum(prices[use] for use in uses)
    return Amount(len(uses), sum(u.input for u in uses), sum(u.output for u in uses), cost)
