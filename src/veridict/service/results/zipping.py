"""A zip that is written as it is read, so that it needs no file and little memory."""

import io
import time
from collections.abc import Iterable, Iterator
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_COMPRESSED_ALREADY = (".pdf", ".docx", ".xlsx")


def zipped(entries: Iterable[tuple[str, bytes]]) -> Iterator[bytes]:
    pipe, now = _Pipe(), time.localtime()[:6]
    with ZipFile(pipe, "w") as archive:
        for name, data in entries:
            # Some readers cannot find the end of a stored entry in a streamed zip.
            level = 0 if name.endswith(_COMPRESSED_ALREADY) else 3
            archive.writestr(ZipInfo(name, now), data, ZIP_DEFLATED, level)
            yield pipe.drain()
    yield pipe.drain()


class _Pipe(io.RawIOBase):
    def __init__(self) -> None:
        self._parts: list[bytes] = []

    def write(self, data: Any) -> int:
        self._parts.append(bytes(data))
        return len(data)

    def drain(self) -> bytes:
        parts, self._parts = self._parts, []
        return b"".join(parts)
