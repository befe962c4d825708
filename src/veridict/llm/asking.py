"""One question to one model, and the ways in which a reply fails to be a vote."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, Protocol, TypeVar

from pydantic import BaseModel

R = TypeVar("R", bound=BaseModel)
T = TypeVar("T")


@dataclass(frozen=True)
class Prompt(Generic[R]):
    contract: str
    version: int
    wording: int
    system: str
    user: str
    reply: type[R]
    max_tokens: int
    """The longest reply that the task could need. A longer one is rejected."""
    data: tuple[tuple[str, str], ...] = ()
    """The named blocks of `user`, which hold all that comes from a document."""
    task: str = ""


@dataclass(frozen=True, slots=True)
class Draw:
    """One of the samples that a vote takes. The same draw of the same prompt is bought once."""

    model: str
    """As `provider:name`."""
    vote_index: int
    temperature: float | None = None


@dataclass(frozen=True, slots=True)
class Subject:
    """What a call is about. It holds no document text."""

    document_id: str
    task: str
    """Such as "cell", "terms" or an agent's name."""
    key: str
    """A provision's key, or a clause's index."""


class Rejection(StrEnum):
    REFUSED = "refused"
    CUT_SHORT = "cut_short"
    TOO_LONG = "too_long"
    NOT_JSON = "not_json"
    OFF_SCHEMA = "off_schema"
    QUOTE_NOT_IN_SOURCE = "quote_not_in_source"
    NUMBER_NOT_IN_SOURCE = "number_not_in_source"


class Rejected(Exception):
    def __init__(self, reason: Rejection) -> None:
        super().__init__(reason.value)
        self.reason = reason


class Caller(Protocol):
    """Safe to share between threads."""

    def ask(
        self, prompt: Prompt[R], draw: Draw, subject: Subject, read: Callable[[R], T]
    ) -> T | None:
        """What `read` makes of the reply. It raises `Rejected` for one that the source belies.

        None for a rejected reply, a timeout, an outage or a spent budget: none is a vote. A wrong
        key or model name raises `VeridictError`.
        """
