"""Waiting out trouble with the database or the bucket, which is no fault of a job or a file."""

from collections.abc import Callable
from typing import TypeVar

import sqlalchemy as sa
import structlog

from veridict.store.errors import Unreachable

T = TypeVar("T")

_FIRST_WAIT, _LONGEST_WAIT = 0.1, 5.0
_PASSING = (sa.exc.OperationalError, sa.exc.InterfaceError, sa.exc.TimeoutError, Unreachable)

_log = structlog.get_logger(__name__)


def will_pass(error: Exception) -> bool:
    lost = isinstance(error, sa.exc.DBAPIError) and error.connection_invalidated
    return lost or isinstance(error, _PASSING)


def patiently(action: Callable[[], T], pause: Callable[[float], None]) -> T:
    """Repeats the action until storage answers, or until `pause` raises."""
    wait = _FIRST_WAIT
    while True:
        try:
            return action()
        except Exception as error:
            if not will_pass(error):
                raise
            _log.warning("storage_unreachable", error=type(error).__name__)
        pause(wait)
        wait = min(2 * wait, _LONGEST_WAIT)
