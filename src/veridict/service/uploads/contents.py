"""The bytes of uploads, sealed under the matter's key: in chunks, or if few in their rows."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO

from veridict.service.context import Service
from veridict.service.uploads.chunks import CHUNK_BYTES, open_chunks
from veridict.store.errors import BrokenSeal, Damaged
from veridict.store.firm.uploads import Upload, Uploads
from veridict.store.matter import Matter
from veridict.store.memos import Memo
from veridict.store.shape import Shape


class _Verbatim(Shape[bytes]):
    def pack(self, record: bytes) -> bytes:
        return record

    def unpack(self, stored: bytes) -> bytes:
        return stored


_VERBATIM = _Verbatim(bytes)


def save_chunks(matter: Matter, upload: Upload, source: IO[bytes]) -> None:
    for number, chunk in enumerate(iter(partial(source.read, CHUNK_BYTES), b"")):
        matter.memos.put(_chunk(upload, number), chunk)


def read_content(service: Service, matter: Matter, upload: Upload) -> Iterator[bytes]:
    for start in range(0, upload.size, CHUNK_BYTES):
        yield _load(service, matter, upload, start // CHUNK_BYTES)


@contextmanager
def opened_content(service: Service, matter: Matter, upload: Upload) -> Iterator[IO[bytes]]:
    """A failure of the store is raised again at the end, even if the reader caught it.

    The walker blames the file for any error, and would turn a lost connection into a lost contract.
    """
    failures: list[Exception] = []

    def load(number: int) -> bytes:
        try:
            return _load(service, matter, upload, number)
        except (Damaged, BrokenSeal):
            raise  # To try again would not help, so the file is listed as unreadable.
        except Exception as error:
            failures.append(error)
            raise

    with open_chunks(load, CHUNK_BYTES, range(upload.size)) as source:
        yield source
    if failures:
        raise failures[0]


def delete_chunks(matter: Matter, upload: Upload) -> None:
    if not upload.in_row:
        matter.memos.delete(_folder(upload))


def _load(service: Service, matter: Matter, upload: Upload, number: int) -> bytes:
    if upload.in_row:
        chunk = Uploads(service.engine, matter).content(upload)
    else:
        chunk = matter.memos.get(_chunk(upload, number))
    if chunk is None:
        raise Damaged("a part of an upload is missing")
    return chunk


def _chunk(upload: Upload, number: int) -> Memo[bytes]:
    return Memo(f"{_folder(upload)}/{number}", _VERBATIM)


def _folder(upload: Upload) -> str:
    return f"uploads/{upload.id}"
