"""Reading a URL so strictly that no two parsers could disagree on where it leads."""

import re
from dataclasses import dataclass
from typing import Self
from urllib.parse import unquote

_MAX_CHARACTERS = 2000
_PORTS = {"http": 80, "https": 443}
_URL = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9_.-]{1,253}|\[[0-9a-f:]{2,39}\])(?::(?P<port>\d{1,5}))?"
    r"(?P<path>/[\w.~%!$&'()*+,=:@/-]*)?(?:\?[\w.~%!$&'()*+,;=:@/?\[\]-]*)?",
    re.ASCII | re.IGNORECASE,
)
# A receiver may decode these, and then find itself on another path.
_STEERING = re.compile(r"[/\\%;\x00-\x1f]|^[. ]+$")


@dataclass(frozen=True, slots=True)
class Destination:
    scheme: str
    host: str
    port: int
    path: tuple[str, ...]

    @classmethod
    def of(cls, url: str) -> Self | None:
        """None for all but a plain http or https URL, with no user, fragment or dot segment."""
        if len(url) > _MAX_CHARACTERS or not (match := _URL.fullmatch(url)):
            return None
        scheme = match["scheme"].lower()
        port = int(match["port"] or _PORTS[scheme])
        path = tuple((match["path"] or "").removesuffix("/").split("/")[1:])
        if not 0 < port <= 65535 or any(_STEERING.search(unquote(step)) for step in path):
            return None
        return cls(scheme, match["host"].lower(), port, path)

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.host}:{self.port}"

    def covers(self, other: "Destination") -> bool:
        return self.origin == other.origin and other.path[: len(self.path)] == self.path
