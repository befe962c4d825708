"""Reading a file that is sealed in pieces, without holding more than a piece or two."""

import errno
import io
from collections.abc import Callable
from functools import lru_cache
from typing import IO

from veridict.documents.limits import MEGABYTE

CHUNK_BYTES = 4 * MEGABYTE
"""Of a stored upload. Those that wait in a store are read by this size, so it cannot change."""


def open_chunks(chunk: Callable[[int], bytes], chunk_bytes: int, span: range) -> IO[bytes]:
    """The bytes in `span` of the whole that the numbered chunks make, as a seekable file."""
    return io.BufferedReader(_Chunked(chunk, chunk_bytes, span))


class _Chunked(io.RawIOBase):
    def __init__(self, chunk: Callable[[int], bytes], chunk_bytes: int, span: range) -> None:
        self._chunk = lru_cache(maxsize=2)(chunk)
        self._chunk_bytes = chunk_bytes
        self._span = span
        self._position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        origin = {io.SEEK_SET: 0, io.SEEK_CUR: self._position, io.SEEK_END: len(self._span)}[whence]
        if origin + offset < 0:
            raise OSError(
                errno.EINVAL, "Invalid argument"
            )  # As a disk says it; zipfile expects so.
        self._position = origin + offset
        return self._position

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        if not (wanted := self._span[self._position : self._position + len(buffer)]):
            return 0
        number, start = divmod(wanted.start, self._chunk_bytes)
        piece = memoryview(self._chunk(number))[start : start + len(wanted)]
        buffer[: len(piece)] = piece
        self._position += len(piece)
        return len(piece)
