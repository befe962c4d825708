"""Where the server listens, whom it believes, and how it is watched."""

import json
import re
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    SecretStr,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode

from veridict.service.webhooks.destinations import Destination


def _entries(value: object) -> object:
    if not isinstance(value, str):
        return value
    is_json = re.match(r'\s*\[\s*["\]]', value)
    return json.loads(value) if is_json else value.replace(",", " ").split()


def _existing(path: Path) -> Path:
    with suppress(OSError):  # It would quote the "path", which may be a key that was pasted in.
        if path.is_file():
            return path
    raise ValueError("give the path of a file that exists")


ExistingFile = Annotated[Path, AfterValidator(_existing)]
Listed = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_entries)]
"""In the environment, with commas or spaces between the entries, or as a JSON list."""
Port = Annotated[int, Field(ge=0, le=65535)]
"""0 takes any free port."""


class NetworkSettings(BaseSettings):
    host: str = "127.0.0.1"
    port: Port = 8000
    public_url: str | None = None
    """Where callers reach the server, if a proxy stands before it."""
    trusted_proxies: Listed = ()
    """The addresses and networks whose X-Forwarded-For and X-Forwarded-Proto are believed."""
    tls_certificate: ExistingFile | None = None
    tls_key: ExistingFile | None = None
    """Not needed if the certificate's file holds the key."""
    metrics_token: Annotated[SecretStr, Field(min_length=16)] | None = None
    """Reads /metrics and nothing else, so that Prometheus needs no administrator's key."""
    worker_port: Port | None = None
    """Where `veridict worker` answers for its health and metrics."""
    drain_seconds: float = Field(0, ge=0, le=300)
    """How long a server that was told to stop goes on serving, while it says it is not ready."""
    shutdown_seconds: int = Field(25, ge=1, le=3600)
    """How long it then waits for the requests, and the work, in hand."""
    sockets_per_user: int = Field(20, ge=1)
    log_level: Annotated[
        Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)
    ] = "info"

    @field_validator("public_url")
    @classmethod
    def _is_an_address(cls, url: str | None) -> str | None:
        if url and ("?" in url or Destination.of(url) is None):
            raise ValueError("it is not a plain URL such as https://veridict.example.com")
        return url and url.rstrip("/")

    @field_validator("trusted_proxies")
    @classmethod
    def _are_networks(cls, entries: tuple[str, ...]) -> tuple[str, ...]:
        try:
            return tuple(str(ip_network(entry, strict=False)) for entry in entries)
        except ValueError:
            raise ValueError("each entry must be an IP address or a network") from None

    @model_validator(mode="after")
    def _has_a_certificate(self) -> Self:
        if self.tls_key and not self.tls_certificate:
            raise ValueError("VERIDICT_TLS_KEY needs VERIDICT_TLS_CERTIFICATE.")
        return self
