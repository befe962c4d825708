"""Records of the matter as a whole, of which only the latest is kept."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from veridict.store.blobs import Blobs
from veridict.store.seal import Seal
from veridict.store.shape import Shape

T = TypeVar("T")

FOLDER = "memos"


@dataclass(frozen=True)
class Memo(Generic[T]):
    name: str
    shape: Shape[T]


class Memos:
    def __init__(self, matter_id: str, blobs: Blobs, seal: Seal) -> None:
        self._folder = f"{matter_id}/{FOLDER}"
        self._blobs = blobs
        self._seal = seal

    def put(self, memo: Memo[T], record: T) -> None:
        place = f"{self._folder}/{memo.name}"
        self._blobs.put(place, self._seal.seal(memo.shape.pack(record), place))

    def get(self, memo: Memo[T]) -> T | None:
        place = f"{self._folder}/{memo.name}"
        if not self._blobs.has(place):
            return None
        return memo.shape.unpack(self._seal.open(self._blobs.get(place), place))
