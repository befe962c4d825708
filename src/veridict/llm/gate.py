"""Whether and when a model may be asked: its rate limit and circuit breaker, for all threads."""

import random
import threading
import time

from veridict.errors import InputError, VeridictError
from veridict.llm.asking import Subject
from veridict.llm.ledger import Failure
from veridict.llm.models import Model
from veridict.llm.services.wire import Fault

_ATTEMPTS = 5
_ATTEMPTS_WHEN_LIMITED = 8
_MOST_DOUBLINGS = 4
_LONGEST_WAIT = 120.0
_OUTAGE = 3
"""Draws given up one after another, with no reply between them."""
_ALL_REFUSED = 8
"""The same for bad requests, counted by subject: one passage may offend a service's filter."""


class Gate:
    def __init__(self, model: Model, backoff: float) -> None:
        self._notes: dict[Failure, str] = {}
        self._model = model
        self._backoff = backoff
        self._interval = 60 / model.requests_per_minute if model.requests_per_minute else 0.0
        self._next_turn = 0.0
        self._given_up = 0
        self._refused: set[Subject] = set()
        self._shut = threading.Event()
        self._lock = threading.Lock()

    @property
    def is_shut(self) -> bool:
        return self._shut.is_set()

    @property
    def notes(self) -> list[str]:
        """Why the model left some questions unanswered."""
        with self._lock:
            return list(self._notes.values())

    def shut(self) -> None:
        self._shut.set()

    def wait_turn(self) -> bool:
        """False if the gate is shut."""
        while not self.is_shut:
            with self._lock:
                now = time.monotonic()
                wait = self._next_turn - now
                if wait <= 0:
                    self._next_turn = now + self._interval
                    return True
            self._shut.wait(wait)
        return False

    def answered(self) -> None:
        with self._lock:
            self._given_up = 0
            self._refused.clear()

    def try_again(self, fault: Fault, attempts: int, subject: Subject) -> bool:
        """Wait as long as the fault calls for, or else give up the draw."""
        limited = fault.failure is Failure.RATE_LIMITED
        if fault.retry and (fault.retry_after or 0) > _LONGEST_WAIT:
            self._stop(fault, f"it asked for a wait of {fault.retry_after:,.0f} s")
            return False
        if not fault.retry or attempts >= (_ATTEMPTS_WHEN_LIMITED if limited else _ATTEMPTS):
            self._give_up(fault, subject)
            return False
        wait = fault.retry_after
        if wait is None:
            wait = self._backoff * 2 ** min(attempts - 1, _MOST_DOUBLINGS) * random.uniform(0.5, 1)
        if limited or fault.retry_after is not None:
            with self._lock:
                self._next_turn = max(self._next_turn, time.monotonic() + wait)
        return not self._shut.wait(wait)

    def _give_up(self, fault: Fault, subject: Subject) -> None:
        name = self._model.id
        with self._lock:
            if fault.failure is Failure.PROMPT_TOO_LONG:
                self._notes[fault.failure] = (
                    f"Some prompts were too long for {name} ({fault.cause}). "
                    "Give it a larger context."
                )
            elif fault.failure is Failure.BAD_REQUEST:
                self._notes[fault.failure] = f"{name} turned down some requests ({fault.cause})."
                self._refused.add(subject)
            elif fault.failure is not Failure.INTERRUPTED:
                self._given_up += 1
            broken = self._given_up >= _OUTAGE or len(self._refused) >= _ALL_REFUSED
        if broken:
            self._stop(fault, "it kept failing")

    def _stop(self, fault: Fault, why: str) -> None:
        with self._lock:
            if not self.is_shut:
                self._notes[fault.failure] = (
                    f"Stopped asking {self._model.id} at {self._model.host}: {why} ({fault.cause})."
                )
                self.shut()


def fatal_error(model: Model, fault: Fault) -> VeridictError | None:
    """For a fault that neither waiting nor another question will cure."""
    where = f"{model.id} at {model.host}"
    if fault.failure is Failure.BAD_KEY and model.key_source:
        return InputError(f"{where} refused the key in {model.key_source} ({fault.cause}).")
    if fault.failure is Failure.BAD_KEY:
        return InputError(f"{where} wants a key ({fault.cause}). Name one with key_variable.")
    if fault.failure is Failure.UNKNOWN_MODEL:
        return InputError(
            f"{model.url} has no model named {model.name} ({fault.cause}). "
            "Check the name and the address."
        )
    if fault.failure is Failure.NO_CREDIT:
        return VeridictError(f"The account for {where} has no credit left ({fault.cause}).")
    return None
