"""A review's shape. It is the same JSON as any other's, with a line for each file and family.

A large room's is hundreds of megabytes, and so it is written and read a line at a time.
"""

import zlib
from collections.abc import Iterable, Iterator
from itertools import takewhile

from veridict.results.cells import Record
from veridict.results.compacting import compact
from veridict.results.documents import ReviewedFile
from veridict.results.families import Family
from veridict.results.review import Review
from veridict.store.errors import Damaged
from veridict.store.shape import Shape

_DOCUMENTS, _FAMILIES, _REST = b'{"documents":[', b'],"families":[', b"],"
_CHUNK = 1 << 18


class ReviewShape(Shape[Review]):
    def __init__(self) -> None:
        super().__init__(Review, compressed=True)

    def pack(self, record: Review) -> bytes:
        packer = zlib.compressobj(level=1)
        return b"".join([*map(packer.compress, self._pieces(record)), packer.flush()])

    def unpack(self, stored: bytes) -> Review:
        try:
            lines = _lines(stored)
            if next(lines) == self._opening + _DOCUMENTS:
                return _review(lines)
        except (zlib.error, ValueError, StopIteration):
            # Not chained: a validation error quotes its input.
            raise Damaged("a stored Review cannot be read") from None
        return super().unpack(stored)

    def _pieces(self, review: Review) -> Iterator[bytes]:
        rest = review.model_dump_json(exclude={"documents", "families"}, warnings=False)
        yield self._opening + _DOCUMENTS
        yield from _items(review.documents)
        yield b"\n" + _FAMILIES
        yield from _items(review.families)
        yield b"\n" + _REST + b"\n" + rest[1:].encode() + b"}"


def _items(records: Iterable[Record]) -> Iterator[bytes]:
    for place, record in enumerate(records):
        yield (b",\n" if place else b"\n") + record.model_dump_json(warnings=False).encode()


def _review(lines: Iterator[bytes]) -> Review:
    files, families = [], []
    for line in takewhile(lambda line: line != _FAMILIES, lines):
        files.append(file := ReviewedFile.model_validate_json(line.removesuffix(b",")))
        compact(file.provisions)
    as_signed = {file.path: file.provisions for file in files}
    for line in takewhile(lambda line: line != _REST, lines):
        families.append(family := Family.model_validate_json(line.removesuffix(b",")))
        compact(family.provisions, as_signed.get(next(iter(family.documents), "")))
    rest = Review.model_validate_json(_DOCUMENTS + _REST + next(lines)[:-1])
    return rest.model_copy(update={"documents": tuple(files), "families": tuple(families)})


def _lines(stored: bytes) -> Iterator[bytes]:
    unpacker = zlib.decompressobj()
    unended: list[bytes] = []
    for start in range(0, len(stored), _CHUNK):
        *ended, rest = unpacker.decompress(stored[start : start + _CHUNK]).split(b"\n")
        for end in ended:
            yield b"".join([*unended, end])
            unended.clear()
        unended.append(rest)
    if not unpacker.eof:
        raise zlib.error("cut short")
    yield b"".join(unended)
