"""Records of the matter as a whole, of which only the latest is kept."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from veridict.store.blobs import Blobs
from veridict.store.removals import mark_removal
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
        self._matter_id = matter_id
        self._folder = f"{matter_id}/{FOLDER}"
        self._blobs = blobs
        self._seal = seal

    def put(self, memo: Memo[T], record: T) -> None:
        place = f"{self._folder}/{memo.name}"
        self._blobs.put(place, self._seal.seal(memo.shape.pack(record), place))

    def get(self, memo: Memo[T]) -> T | None:
        place = f"{self._folder}/{memo.name}"
        try:
            sealed = self._blobs.get(place)
        except FileNotFoundError:
            return None
        return memo.shape.unpack(self._seal.open(sealed, place))

    def names(self, folder: str) -> set[str]:
        """The folders directly within this one."""
        return self._blobs.children(f"{self._folder}/{folder}")

    def delete(self, folder: str) -> None:
        """Every memo whose name starts with the folder and "/"."""
        mark_removal(self._blobs, self._matter_id)
        self._blobs.delete(f"{self._folder}/{folder}")

    def remove(self, memo: Memo[T]) -> None:
        mark_removal(self._blobs, self._matter_id)
        self._blobs.remove(f"{self._folder}/{memo.name}")
