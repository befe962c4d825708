"""The one shape of a list."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from fastapi import Depends, Query
from pydantic import BaseModel

T = TypeVar("T")

_MOST = 500
Offset = Annotated[int, Query(ge=0, le=2**31 - 1)]
_Limit = Annotated[int, Query(ge=1, le=_MOST)]


class Page(BaseModel, Generic[T]):
    items: list[T]
    total: int
    next_offset: int | None
    """Null on the last page."""


@dataclass(frozen=True, slots=True)
class Window:
    offset: int
    limit: int

    def of(self, everything: Sequence[T]) -> Page[T]:
        return self.page(everything[self.offset : self.offset + self.limit], len(everything))

    def page(self, items: Iterable[T], total: int) -> Page[T]:
        """For items that were cut to the window already."""
        end = self.offset + self.limit
        return Page(items=list(items), total=total, next_offset=end if end < total else None)


async def _window(offset: Offset = 0, limit: _Limit = 50) -> Window:
    return Window(offset, limit)


async def _wide_window(offset: Offset = 0, limit: _Limit = _MOST) -> Window:
    return Window(offset, limit)


Paging = Annotated[Window, Depends(_window)]
WidePaging = Annotated[Window, Depends(_wide_window)]
"""For a page that folds many items into one line."""
