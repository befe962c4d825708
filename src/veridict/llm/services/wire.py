"""What every service has in common."""

from collections.abc import Set
from dataclasses import dataclass
from typing import Any, Protocol

from veridict.llm.asking import Prompt, Rejection
from veridict.llm.ledger import Failure
from veridict.llm.models import Model, is_loopback
from veridict.llm.tokens import Tokens

NO_KEY = "none"
"""Given to an SDK, so that it does not look for a key of its own in the environment."""

_PLAIN_HEADERS = {
    *("accept", "accept-encoding", "anthropic-version", "connection", "content-length"),
    *("content-type", "host", "user-agent", "x-stainless-raw-response"),
}


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    tokens: Tokens | None
    rejection: Rejection | None = None
    """Where the service itself says that the reply is not a whole answer."""


@dataclass(frozen=True, slots=True)
class Fault:
    failure: Failure
    cause: str
    """Never the server's own message, which may repeat the prompt or the key."""
    retry: bool = False
    retry_after: float | None = None
    parameter: str | None = None
    """The optional parameter that was refused."""
    tokens: Tokens | None = None
    unbilled: bool = False


GARBLED = Fault(Failure.SERVER_ERROR, "its answer was not in the provider's format", retry=True)
UNREACHABLE = Fault(Failure.UNREACHABLE, "the connection failed", retry=True)


class Service(Protocol):
    async def send(
        self, prompt: Prompt[Any], temperature: float | None, refused: Set[str]
    ) -> Reply | Fault:
        """One request, never repeated. `refused` are the parameters that the server turned down."""

    async def look_up(self) -> Fault | None:
        """Ask about the model, which is free. A fault only if the key or the name is wrong."""

    async def close(self) -> None: ...


def http_options(model: Model, credentials: dict[str, str]) -> dict[str, Any]:
    """So that a prompt and a key go to the model's address, and nowhere else."""

    async def keep_plain_headers(request: Any) -> None:
        # The SDKs add headers from the environment that are meant for their makers alone.
        for name in set(request.headers) - _PLAIN_HEADERS:
            del request.headers[name]
        request.headers.update(credentials)

    at_its_maker = model.is_hosted and model.provider in ("openai", "anthropic")
    return {
        "follow_redirects": False,
        "trust_env": not is_loopback(model.host),
        # Loading the certificates is slow, and plain HTTP has no use for them.
        "verify": model.url.lower().startswith("https:"),
        "event_hooks": {"request": [] if at_its_maker else [keep_plain_headers]},
    }
