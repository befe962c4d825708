"""The record of every request to a model, and of what came back."""

import hashlib
import json
import threading
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Protocol

from veridict.llm.asking import Draw, Prompt, R, Rejection, Subject
from veridict.llm.models import Model
from veridict.llm.schema import schema_text


class Progress(StrEnum):
    ARRIVED = "arrived"
    """Recorded whole, and not yet checked."""
    ACCEPTED = "accepted"


class Failure(StrEnum):
    """Why a request has no reply. Unlike a rejected reply, it is asked for again."""

    INTERRUPTED = "interrupted"
    """It was sent, and the run ended before an answer came."""
    TIMEOUT = "timeout"
    UNREACHABLE = "unreachable"
    RATE_LIMITED = "rate_limited"
    SERVER_ERROR = "server_error"
    PROMPT_TOO_LONG = "prompt_too_long"
    BAD_REQUEST = "bad_request"
    RENEGOTIATED = "renegotiated"
    """The server refused an optional parameter, so the request was made again without it."""
    BAD_KEY = "bad_key"
    UNKNOWN_MODEL = "unknown_model"
    NO_CREDIT = "no_credit"


Outcome = Progress | Rejection | Failure
OUTCOMES: dict[str, Outcome] = {o.value: o for o in (*Progress, *Rejection, *Failure)}


@dataclass(frozen=True, slots=True)
class Call:
    """One request. It holds no document text."""

    id: str
    key: str | None
    """See `call_key`. None once its document has left the room."""
    subject: Subject
    contract: str
    version: int
    wording: int
    vote_index: int
    model: str
    host: str
    temperature: float | None
    """As sent: None if the model takes none."""
    characters: int
    started_at: datetime
    outcome: Outcome = Failure.INTERRUPTED
    seconds: float = 0.0
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost: float | None = None
    """In US dollars. None if the price, or what was billed, is not known."""
    shared: bool = False
    """Not a request, but a copy of the reply about another document that has the same words."""


@dataclass(frozen=True, slots=True)
class Recorded:
    call: Call
    reply: str


class Ledger(Protocol):
    """Safe to share between threads."""

    def save(self, call: Call, reply: str | None = None) -> None:
        """Add the call, or replace the one with its id. It is durable on return."""

    def find(self, key: str, document_id: str) -> Recorded | None:
        """A call with this key that has a reply: the document's own, if it has one."""

    def calls(self) -> list[Call]:
        """Every request, oldest first. Shared copies are left out."""


class MemoryLedger:
    """For work that has no workspace."""

    def __init__(self) -> None:
        self._calls: dict[str, Call] = {}
        self._replies: defaultdict[str | None, dict[str, Recorded]] = defaultdict(dict)
        self._lock = threading.Lock()

    def save(self, call: Call, reply: str | None = None) -> None:
        with self._lock:
            self._calls[call.id] = call
            if reply is not None:
                self._replies[call.key][call.subject.document_id] = Recorded(call, reply)

    def find(self, key: str, document_id: str) -> Recorded | None:
        with self._lock:
            found = self._replies.get(key, {})
            return found.get(document_id) or next(iter(found.values()), None)

    def calls(self) -> list[Call]:
        with self._lock:
            return [call for call in self._calls.values() if not call.shared]


def call_key(model: Model, prompt: Prompt[R], draw: Draw) -> str:
    """All that can change a reply. With more room, one that was cut short is worth asking again."""
    temperature = None if draw.temperature is None else float(draw.temperature)
    parts = (
        *(model.id, model.url, prompt.max_tokens, model.allowance),
        *(prompt.contract, prompt.version, prompt.system, prompt.user, schema_text(prompt.reply)),
        *(draw.vote_index, temperature),
    )
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()
