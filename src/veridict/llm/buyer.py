"""Buying one model's reply to one draw: every request is paced, paid for and recorded."""

import threading
import time
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any
from uuid import uuid4

from veridict.llm.asking import Draw, Prompt, Subject
from veridict.llm.budget import Budget
from veridict.llm.gate import Gate, fatal_error
from veridict.llm.ledger import Call, Ledger, Progress, Recorded, call_key
from veridict.llm.models import Model
from veridict.llm.prices import cost_of
from veridict.llm.services.connection import Connection
from veridict.llm.services.wire import Fault, Reply
from veridict.llm.tokens import most_use


class Buyer:
    """Safe to share between threads. The budget and the slots are shared with other models."""

    def __init__(
        self, model: Model, gate: Gate, ledger: Ledger, budget: Budget, slots: threading.Semaphore
    ) -> None:
        self.model = model
        self.gate = gate
        self.requests = 0
        self._key = model.key()
        self._ledger = ledger
        self._budget = budget
        self._slots = slots
        self._refused: frozenset[str] = frozenset()
        self._connection: Connection | None = None
        self._lock = threading.Lock()

    def check(self) -> None:
        connection = self._connect()
        fault = connection.look_up() if connection else None
        if fault and (error := fatal_error(self.model, fault)):
            raise error

    def buy(self, prompt: Prompt[Any], draw: Draw, subject: Subject) -> Recorded | None:
        attempts = 0
        while isinstance(result := self._request(prompt, draw, subject), Fault):
            if error := fatal_error(self.model, result):
                raise error
            if result.parameter:
                with self._lock:
                    self._refused |= {result.parameter}
                continue
            attempts += 1
            if not self.gate.try_again(result, attempts, subject):
                return None
        if result:
            self.gate.answered()
        return result

    def close(self) -> None:
        self.gate.shut()
        with self._lock:
            connection = self._connection
        if connection:
            connection.close()

    def _request(
        self, prompt: Prompt[Any], draw: Draw, subject: Subject
    ) -> Recorded | Fault | None:
        """None if nothing may be sent."""
        worst = 0.0
        if self._budget.limit is not None:
            worst = cost_of(self.model, most_use(self.model, prompt)) or 0.0
        with self._slots:
            if self.gate.is_shut or not self._budget.reserve(worst):
                return None
            cost: float | None = 0.0
            try:
                connection = self._connect()
                if not connection or not self.gate.wait_turn():
                    return None
                call, answer = self._send(connection, prompt, draw, subject)
                cost = 0.0 if isinstance(answer, Fault) and answer.unbilled else call.cost
                self._ledger.save(call, answer.text if isinstance(answer, Reply) else None)
            finally:
                self._budget.settle(worst, cost)
        return Recorded(call, answer.text) if isinstance(answer, Reply) else answer

    def _connect(self) -> Connection | None:
        """On first use, so that a run with nothing to buy loads no SDK."""
        with self._lock:
            if not self._connection and not self.gate.is_shut:
                self._connection = Connection(self.model, self._key)
            return self._connection

    def _send(
        self, connection: Connection, prompt: Prompt[Any], draw: Draw, subject: Subject
    ) -> tuple[Call, Reply | Fault]:
        with self._lock:
            self.requests += 1
            refused = self._refused
        call = Call(
            id=uuid4().hex,
            key=call_key(self.model, prompt, draw),
            subject=subject,
            contract=prompt.contract,
            version=prompt.version,
            wording=prompt.wording,
            vote_index=draw.vote_index,
            model=self.model.id,
            host=self.model.host,
            temperature=None if "temperature" in refused else draw.temperature,
            characters=len(prompt.system) + len(prompt.user),
            started_at=datetime.now(UTC),
        )
        # First, so that no text leaves without a trace, however the process ends.
        self._ledger.save(call)
        start = time.monotonic()
        answer = connection.send(prompt, call.temperature, refused)
        return self._answered(call, answer, time.monotonic() - start), answer

    def _answered(self, call: Call, answer: Reply | Fault, seconds: float) -> Call:
        tokens = answer.tokens
        outcome = answer.failure if isinstance(answer, Fault) else answer.rejection
        return replace(
            call,
            outcome=outcome or Progress.ARRIVED,
            seconds=seconds,
            input_tokens=tokens.input if tokens else None,
            output_tokens=tokens.output if tokens else None,
            cost=cost_of(self.model, tokens) if tokens else None,
        )
