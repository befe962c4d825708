"""The keys that the operator gets on the server itself: the first, and one to replace it."""

from contextlib import suppress

import sqlalchemy as sa
import structlog

from veridict.service.access.auditing import record
from veridict.service.context import Service
from veridict.store.firm.api_keys import ApiKey, ApiKeys
from veridict.store.firm.users import FirmRole, Taken, User, Users

UNNAMED = "Administrator"
"""What the first user is called, until they give their name."""
_FIRST = f"{1:032x}"
"""The id of the first user and of the first key, so that only one server can make each."""

_log = structlog.get_logger(__name__)


def ensure_first_key(service: Service) -> str | None:
    """The key to print, if this call made one up. There is only ever one first key."""
    keys, setting = ApiKeys(service.engine), service.settings.admin_key
    chosen = setting.get_secret_value().strip() if setting else None
    if keys.get(_FIRST):
        if chosen and not keys.find(chosen):
            _log.warning("admin_key_ignored", cause="VERIDICT_ADMIN_KEY is for the first start")
        return None
    admin = _first_admin(service)
    try:
        secret = keys.add(ApiKey(admin.id, "First key", id=_FIRST), chosen)
    except sa.exc.IntegrityError:
        return None
    record(service, "issue_first_key", holder_id=admin.id, key_id=_FIRST)
    return None if chosen else secret


def recovery_key(service: Service) -> tuple[User, str]:
    """A new key for the administrator of longest standing."""
    admin = oldest_admin(service)
    key = ApiKey(admin.id, "Recovery key")
    secret = ApiKeys(service.engine).add(key)
    record(service, "issue_recovery_key", holder_id=admin.id, key_id=key.id)
    return admin, secret


def oldest_admin(service: Service) -> User:
    return Users(service.engine).oldest_admin() or _first_admin(service)


def _first_admin(service: Service) -> User:
    admin = User(UNNAMED, FirmRole.ADMIN, id=_FIRST)
    with suppress(Taken):
        Users(service.engine).insert(admin)
    return admin
