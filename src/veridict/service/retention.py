"""Destroying matters: those that were deleted, and those whose time is up."""

from datetime import datetime, timedelta

import sqlalchemy as sa
import structlog

from veridict.service.access.auditing import record
from veridict.service.context import Service
from veridict.service.memory import forget
from veridict.service.work.requests import cancel_matter
from veridict.store.errors import Unreachable
from veridict.store.firm.moments import now
from veridict.store.firm.register import Register

_WATCHED_FOR = timedelta(days=1)
"""A worker that was in the middle of a step may yet write a blob, under the key that is gone."""
_EXPIRED_A_SWEEP = 500

_log = structlog.get_logger(__name__)


def sweep(service: Service, at: datetime | None = None) -> None:
    """Delete what has expired, and finish deletions that were cut short. Any process may."""
    at = at or now()
    register = Register(service.engine)
    for matter_id in register.expired(at, _EXPIRED_A_SWEEP):
        if register.condemn(matter_id, if_expired_at=at):
            record(service, "expire_matter", matter_id=matter_id)
    if not (condemned := register.condemned()):
        return
    with_blobs = service.store.blobs.children("")
    for matter_id, has_rows in condemned.items():
        if has_rows or matter_id in with_blobs:
            destroy(service, matter_id)
    register.forget_deletions(at - _WATCHED_FOR, but=with_blobs & condemned.keys())


def destroy(service: Service, matter_id: str) -> bool:
    """Whether a condemned matter's key is now gone. Whatever is left, the next sweep takes."""
    key_is_gone = False
    try:
        service.store.destroy_key(matter_id)
        key_is_gone = True
        forget(service, matter_id)
        cancel_matter(service, matter_id)
        service.store.erase(matter_id)
    except (OSError, Unreachable, sa.exc.DBAPIError) as error:
        _log.error("deletion_unfinished", matter_id=matter_id, cause=type(error).__name__)
    return key_is_gone
