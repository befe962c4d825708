"""How records are stored: `{"version": 1, "record": ...}`, with the record's own field names.

What one release stores, every later one must open. A new field needs a default. Any other change
needs an entry in the shape's `upgrades`. tests/store/frozen holds workspaces that enforce this.
"""

import json
import zlib
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from veridict.store.errors import Damaged, FromNewerRelease

T = TypeVar("T")

Upgrade = Callable[[Any], Any]
"""From the parsed JSON of one version to that of the next."""


class Shape(Generic[T]):
    def __init__(
        self, record: type[T], *, compressed: bool = False, upgrades: Sequence[Upgrade] = ()
    ) -> None:
        self._record = record
        self._compressed = compressed
        self._upgrades = upgrades
        self._version = len(upgrades) + 1
        self._opening = b'{"version":%d,"record":' % self._version

    def pack(self, record: T) -> bytes:
        text = self._opening + self._adapter.dump_json(record, warnings=False) + b"}"
        return zlib.compress(text, level=1) if self._compressed else text

    def unpack(self, stored: bytes) -> T:
        try:
            text = zlib.decompress(stored) if self._compressed else stored
            if text.startswith(self._opening):
                return self._adapter.validate_json(text[len(self._opening) : -1])
            return self._adapter.validate_json(self._upgraded(text))
        except (zlib.error, ValueError, LookupError, TypeError):
            # Not chained: a validation error quotes its input.
            raise Damaged(f"a stored {self._record.__name__} cannot be read") from None

    def _upgraded(self, text: bytes) -> str:
        stored = json.loads(text)
        if stored["version"] > self._version:
            raise FromNewerRelease
        record = stored["record"]
        for upgrade in self._upgrades[stored["version"] - 1 :]:
            record = upgrade(record)
        return json.dumps(record)

    @cached_property
    def _adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self._record)
