"""Which part of a long list to show, so that it holds the item that the user is on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")

PAGE = 50


@dataclass(frozen=True, slots=True)
class Place:
    """What `worklist.js` needs in order to move on. Items are named by their keys."""

    offset: int
    limit: int
    total: int
    at: str | None
    """The item that was asked for, if the list has it."""
    before: str | None
    after: str | None
    """The neighbours of the part that is shown."""
    onward: str | None = None
    """Where to begin, or to go next, if not simply to the next item."""


def place_in(items: Sequence[T], key: Callable[[T], str], offset: int, at: int | None) -> Place:
    """At `offset`, unless that is past the end or would leave out the item at `at`."""
    if at is not None and not offset <= at < offset + PAGE:
        offset = at - PAGE // 5 if at >= PAGE else 0
    elif offset >= len(items):
        offset = max(0, len(items) - PAGE)

    def named(n: int | None) -> str | None:
        return key(items[n]) if n is not None and 0 <= n < len(items) else None

    return Place(offset, PAGE, len(items), named(at), named(offset - 1), named(offset + PAGE))
