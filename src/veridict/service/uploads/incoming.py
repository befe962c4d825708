"""A file as a caller sent it, and the path that it gets in a room."""

import hashlib
import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import IO, Self

from veridict.documents.limits import MEGABYTE
from veridict.documents.names import relative_name
from veridict.errors import InputError
from veridict.service.refusals import TooLarge

PATH_CHARACTERS = 4096

_FAKE_FOLDER = re.compile(r"\AC:\\fakepath\\", re.IGNORECASE)
"""What a browser shows a script in place of the file's real folder."""


@dataclass(frozen=True, slots=True)
class Incoming:
    name: str
    """As it was sent, perhaps with folders. It may hold anything."""
    size: int
    digest: str
    """SHA-256, which is also the id of the document that the file may turn out to be."""
    open: Callable[[], IO[bytes]]
    field: str = "file"

    @classmethod
    def of(cls, name: str, data: bytes) -> Self:
        return cls(name, len(data), hashlib.sha256(data).hexdigest(), lambda: io.BytesIO(data))

    @property
    def path(self) -> str:
        path = relative_name(_FAKE_FOLDER.sub("", self.name))
        if len(path) > PATH_CHARACTERS:
            raise InputError(
                f"{path[:60]}…: the path is longer than {PATH_CHARACTERS:,} characters. Shorten it."
            )
        return path

    def read(self, limit_bytes: int) -> bytes:
        if self.size > limit_bytes:
            limit = f"{limit_bytes / MEGABYTE:,.4g} MB"
            raise TooLarge(f"{self.path}: the file is larger than the limit of {limit}.")
        with self.open() as source:
            return source.read()
