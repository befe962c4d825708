"""What a worker process and its parent say to each other, over pipes that only they hold."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from typing import IO

STAGE_SECONDS = 300.0
"""The silence allowed for work that is not on one page: starting, opening a file, converting it."""


@dataclass(frozen=True, slots=True)
class Heartbeat:
    """The worker is alive, and will be heard from again within `seconds`."""

    seconds: float
    page: int | None = None


Beat = Callable[[Heartbeat], None]


@dataclass(frozen=True, slots=True)
class Done:
    result: object


@dataclass(frozen=True, slots=True)
class Raised:
    """An exception's type and place. Its message stays behind, as it may quote the document."""

    summary: str


def send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def receive(pipe: IO[bytes]) -> object:
    """The next message. Raises EOFError once the other side is gone, even in mid-message."""
    try:
        return pickle.load(pipe)
    except (pickle.UnpicklingError, OSError) as error:
        raise EOFError from error
