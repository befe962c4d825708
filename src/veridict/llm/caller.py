"""The caller that sends: it takes a reply from the ledger if it can, and buys it if it must."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, Self
from uuid import uuid4
from weakref import WeakValueDictionary

from veridict.errors import InputError, VeridictError
from veridict.llm.asking import Draw, Prompt, R, Subject, T
from veridict.llm.budget import Budget, check_budget
from veridict.llm.buyer import Buyer
from veridict.llm.gate import Gate
from veridict.llm.judging import judge
from veridict.llm.ledger import Ledger, Recorded, call_key
from veridict.llm.models import Model, by_id


class LiveCaller:
    """`budget` is in US dollars, for this run. `backoff` is the first wait after a fault."""

    def __init__(
        self,
        models: Iterable[Model],
        ledger: Ledger,
        *,
        budget: float | None = None,
        spent_by_all: Callable[[], float] = float,
        concurrency: int = 8,
        backoff: float = 0.5,
    ) -> None:
        named = by_id(models)
        check_budget(budget, named.values())
        if concurrency < 1:
            raise InputError("At least one request must be allowed at a time.")
        slots = threading.Semaphore(concurrency)
        self._ledger = ledger
        self._budget = Budget(budget, spent_by_all)
        self._buyers = {
            name: Buyer(model, Gate(model, backoff), ledger, self._budget, slots)
            for name, model in named.items()
        }
        self._error: VeridictError | None = None
        self._asking: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def check(self) -> None:
        """Raise for a wrong key or name, if the server will say. No text is sent, or paid for."""
        for buyer in self._buyers.values():
            buyer.check()

    def close(self) -> None:
        """Wake every thread that waits. From now on only recorded replies are given."""
        for buyer in self._buyers.values():
            buyer.close()

    @property
    def spent(self) -> float:
        """On the replies whose price is known."""
        return self._budget.spent

    @property
    def requests(self) -> int:
        return sum(buyer.requests for buyer in self._buyers.values())

    @property
    def stops(self) -> tuple[str, ...]:
        """Why questions were left unanswered, in sentences."""
        notes = [note for buyer in self._buyers.values() for note in buyer.gate.notes]
        if self._budget.exhausted:
            notes.append(f"Stopped before a call could pass the budget of ${self._budget.limit:g}.")
        return tuple(notes)

    def ask(
        self, prompt: Prompt[R], draw: Draw, subject: Subject, read: Callable[[R], T]
    ) -> T | None:
        buyer = self._buyers[draw.model]
        key = call_key(buyer.model, prompt, draw)
        with self._lock:
            one_at_a_time = self._asking.setdefault(key, threading.Lock())
        with one_at_a_time:
            recorded = self._recall(key, subject) or self._buy(buyer, prompt, draw, subject)
            if recorded is None:
                return None
            outcome, value = judge(recorded, prompt, read)
            if outcome != recorded.call.outcome and subject == recorded.call.subject:
                self._ledger.save(replace(recorded.call, outcome=outcome), recorded.reply)
            return value

    def _recall(self, key: str, subject: Subject) -> Recorded | None:
        """Another document's reply is copied, so that it outlasts that document."""
        found = self._ledger.find(key, subject.document_id)
        if found is None or found.call.subject.document_id == subject.document_id:
            return found
        copy = replace(found.call, id=uuid4().hex, subject=subject, shared=True)
        self._ledger.save(copy, found.reply)
        return Recorded(copy, found.reply)

    def _buy(
        self, buyer: Buyer, prompt: Prompt[Any], draw: Draw, subject: Subject
    ) -> Recorded | None:
        try:
            bought = buyer.buy(prompt, draw, subject)
        except VeridictError as error:
            self._error = error
            for other in self._buyers.values():
                other.gate.shut()
            raise
        if bought is None and self._error:
            raise self._error
        return bought
