"""Finds the few items that share a key, so that no step compares every pair."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)

_CROWD = 60
"""A key that more items have, such as the name of the target, picks out none of them."""


class Index(Generic[T]):
    def __init__(self) -> None:
        self._items: defaultdict[Hashable, dict[T, None]] = defaultdict(dict)

    def add(self, item: T, keys: Iterable[Hashable]) -> None:
        for key in keys:
            self._items[key][item] = None

    def find(self, keys: Iterable[Hashable]) -> list[T]:
        lists = (self._items.get(key, {}) for key in keys)
        return list(
            dict.fromkeys(item for items in lists if len(items) <= _CROWD for item in items)
        )
