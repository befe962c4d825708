"""A language model: who serves it, where, with which key and at what price."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Any, Self
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from veridict.errors import InputError


@dataclass(frozen=True, slots=True)
class Provider:
    url: str | None
    key_variable: str | None = None
    """Only a hosted service has one, and that key goes to no other address."""


PROVIDERS = {
    "openai": Provider("https://api.openai.com/v1", "OPENAI_API_KEY"),
    "anthropic": Provider("https://api.anthropic.com", "ANTHROPIC_API_KEY"),
    "mistral": Provider("https://api.mistral.ai/v1", "MISTRAL_API_KEY"),
    "llamacpp": Provider("http://127.0.0.1:8080/v1"),
    "ollama": Provider("http://127.0.0.1:11434/v1"),
    "vllm": Provider("http://127.0.0.1:8000/v1"),
    "compatible": Provider(None),
}

_SPEC = re.compile(r"(?P<provider>[^:@]+):(?P<name>.+?)(?:@(?P<base_url>.*[:/.].*|localhost))?")
"""What looks like an address is taken for one, so that a slip in it cannot send text elsewhere."""
_THINKERS = re.compile(r"^(?:o\d|gpt-(?:[5-9]|oss)|claude-)|magistral|deepseek-r|qwen3|qwq|think")
_THINKING_TOKENS = 4000


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", allow_inf_nan=False)

    provider: str
    name: str = Field(pattern=r"^\S+$", max_length=200)
    base_url: str | None = None
    key_variable: str | None = Field(None, pattern=r"^[A-Z_][A-Z0-9_]*$")
    """The name of the environment variable that holds the key."""
    input_price: float | None = Field(None, ge=0)
    """In US dollars for a million tokens, as is `output_price`."""
    output_price: float | None = Field(None, ge=0)
    timeout: float = Field(120.0, gt=0, le=86_400)
    """Seconds for one whole reply."""
    reasoning_tokens: int | None = Field(None, ge=0)
    """Room to think, on top of the reply. By default it is judged from the name."""
    requests_per_minute: float | None = Field(None, gt=0)

    @classmethod
    def parse(cls, spec: str, /, **settings: Any) -> Self:
        """From `provider:name` or `provider:name@url`, and any other fields."""
        match = _SPEC.fullmatch(spec.strip())
        if not match:
            raise InputError("Name a model as provider:name, such as ollama:llama3.1:8b.")
        named = {key: value for key, value in match.groupdict().items() if value}
        try:
            return cls.model_validate(settings | named | {"provider": named["provider"].lower()})
        except ValidationError as error:
            # Never the value: it may be a key, pasted in the wrong place.
            first = error.errors()[0]
            cause = ": ".join([*map(str, first["loc"]), first["msg"].removeprefix("Value error, ")])
            name = named["name"].partition("@")[0]
            raise InputError(f"Model {named['provider']}:{name}: {cause}.") from None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.provider not in PROVIDERS:
            raise ValueError(f"the provider must be one of {', '.join(PROVIDERS)}")
        url = urlsplit(self.url)
        if url.scheme not in ("http", "https") or not url.hostname or url.port == 0:
            raise ValueError("its server needs an address that starts with http:// or https://")
        if "@" in url.netloc or url.query or url.fragment:
            raise ValueError("its address may not hold a password or a query; use key_variable")
        if (self.input_price is None) != (self.output_price is None):
            raise ValueError("give both input_price and output_price, or neither")
        for name, owner in PROVIDERS.items():
            is_theirs = self.key_variable and self.key_variable == owner.key_variable
            if is_theirs and (name, owner.url) != (self.provider, self.url):
                raise ValueError(
                    f"{self.key_variable} is sent only to {owner.url}; "
                    "put this server's key in a variable of its own"
                )
        return self

    @property
    def id(self) -> str:
        return f"{self.provider}:{self.name}"

    @property
    def url(self) -> str:
        return (self.base_url or PROVIDERS[self.provider].url or "").rstrip("/")

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc

    @property
    def is_hosted(self) -> bool:
        """At the provider's own service, where its key and its list prices apply."""
        provider = PROVIDERS[self.provider]
        return provider.key_variable is not None and self.url == provider.url

    @property
    def allowance(self) -> int:
        if self.reasoning_tokens is not None:
            return self.reasoning_tokens
        return _THINKING_TOKENS if _THINKERS.search(self.name.lower()) else 0

    @property
    def key_source(self) -> str | None:
        default = PROVIDERS[self.provider].key_variable if self.is_hosted else None
        return self.key_variable or default

    def key(self) -> str | None:
        """None for a server that needs none."""
        if not self.key_source:
            return None
        key = os.environ.get(self.key_source, "").strip()
        if not key:
            raise InputError(f"{self.id} needs a key: set {self.key_source}.")
        if not re.fullmatch(r"[!-~]+", key):
            raise InputError(f"{self.key_source} holds a space or a character that no key has.")
        return key


def by_id(models: Iterable[Model]) -> dict[str, Model]:
    """The models of one run, once it is plain which server each one means."""
    found: dict[str, Model] = {}
    for model in models:
        if model.id in found:
            raise InputError(f"{model.id} is named twice.")
        # Whoever set this expects a gateway. Neither obeying nor ignoring it in silence is safe.
        variable = f"{model.provider.upper()}_BASE_URL"
        elsewhere = os.environ.get(variable, "").rstrip("/") not in ("", model.url)
        if elsewhere and model.is_hosted and not model.base_url:
            raise InputError(
                f"{variable} is set, but Veridict sends text only to an address that it is given. "
                f"Unset it, or name the server: {model.id}@URL."
            )
        found[model.id] = model
    return found


def is_loopback(host: str) -> bool:
    """Whether `host`, with or without its port, is this machine."""
    name = urlsplit(f"//{host}").hostname or ""
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"
