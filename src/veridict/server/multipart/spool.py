"""Where a request's files wait until it is known to be whole, and whose they are."""

import os
import tempfile
from typing import IO

from veridict.documents.limits import MEGABYTE
from veridict.service.uploads.chunks import open_chunks
from veridict.store.seal import KEY_BYTES, KeySeal

_CHUNK_BYTES = MEGABYTE


class Spool:
    """The last chunk is in memory. Those before it are in a file with no name, sealed under a key
    that only this object has. However the request or the process ends, nothing is left.
    """

    def __init__(self) -> None:
        self.size = 0
        self._seal = KeySeal(os.urandom(KEY_BYTES))
        self._file: IO[bytes] | None = None
        self._sealed_bytes = 0
        self._tail = bytearray()

    def write(self, data: bytes | memoryview) -> None:
        self._tail += data
        self.size += len(data)
        while len(self._tail) >= _CHUNK_BYTES:
            number = (self.size - len(self._tail)) // _CHUNK_BYTES
            sealed = self._seal.seal(bytes(self._tail[:_CHUNK_BYTES]), str(number))
            del self._tail[:_CHUNK_BYTES]
            self._file = self._file or tempfile.TemporaryFile()  # noqa: SIM115 - see close
            self._sealed_bytes = self._file.write(sealed)

    def open(self, span: range) -> IO[bytes]:
        """Only after the last write, and from one thread at a time."""
        return open_chunks(self._chunk, _CHUNK_BYTES, span)

    def close(self) -> None:
        if self._file:
            self._file.close()

    def _chunk(self, number: int) -> bytes:
        if self._file is None or number == self.size // _CHUNK_BYTES:
            return bytes(self._tail)
        self._file.seek(number * self._sealed_bytes)
        return self._seal.open(self._file.read(self._sealed_bytes), str(number))
