"""Which part of a long list to show, so that it holds the item that the user is on."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Query

from veridict.server.web.frame import MatterFrame
from veridict.store.firm.jobs import Jobs, Kind

PAGE = 50
_BEHIND = 10

Offset = Annotated[int, Query(ge=0, le=2**31 - 1)]


@dataclass(frozen=True, slots=True)
class Place:
    """What `worklist.js` needs in order to move on. Items are named by their keys."""

    offset: int
    total: int
    at: str | None
    """The item that was asked for, if the list has it."""
    before: str | None
    after: str | None
    """The neighbours of the part that is shown."""
    onward: str | None = None
    """Where to begin, or to go next, if not simply to the next item."""
    limit: int = PAGE


def offset_for(position: int | None, offset: int, total: int) -> int:
    """The one that was asked for, unless that would leave out the item at `position`."""
    if position is not None and not offset <= position < offset + PAGE:
        return max(0, position - _BEHIND) if position >= PAGE else 0
    return offset if offset < total else max(0, total - PAGE)


def is_reading(matter: MatterFrame) -> bool:
    """Whether files are being reviewed, so that more may come."""
    return bool(Jobs(matter.permit.service.engine).open_in(matter.id, Kind.ANALYSIS))
