"""Issuing and revoking API keys: one's own, or anyone's for an administrator."""

from dataclasses import dataclass, replace
from datetime import datetime

from veridict.errors import InputError
from veridict.service.access.accounts import user_by_id
from veridict.service.access.auditing import note
from veridict.service.access.principals import Principal, require_admin
from veridict.service.access.spelling import checked_name, is_id
from veridict.service.context import Service
from veridict.service.refusals import Conflict, Forbidden, NotFound
from veridict.store.firm.api_keys import ApiKey, ApiKeys
from veridict.store.firm.moments import now
from veridict.store.firm.users import User

MAX_LIVE_KEYS = 50
"""For each user, since every key has a rate limit of its own."""


@dataclass(frozen=True, slots=True)
class IssuedKey:
    key: ApiKey
    secret: str


def issue_key(
    service: Service,
    principal: Principal,
    label: str,
    *,
    user_id: str | None = None,
    expires_at: datetime | None = None,
    requests_per_minute: int | None = None,
    max_upload_mb: int | None = None,
) -> IssuedKey:
    holder, keys = _holder(service, principal, user_id), ApiKeys(service.engine)
    if not may_issue_to(principal, holder):
        raise Forbidden("This user signs in with the firm's issuer, and makes their own keys.")
    if requests_per_minute or max_upload_mb:
        require_admin(principal)
    if expires_at and expires_at <= now():
        raise InputError("The key's expiry must be in the future.")
    if sum(key.live for key in keys.held_by(holder.id)) >= MAX_LIVE_KEYS:
        raise Conflict(f"A user may have {MAX_LIVE_KEYS} keys at once. Revoke one first.")
    label = checked_name(label, "label")
    key = ApiKey(
        holder.id, label, principal.user.id, requests_per_minute, max_upload_mb, expires_at
    )
    if principal.key and not principal.user.is_admin:
        key = _no_freer_than(principal.key, key)
    note(holder_id=holder.id, key_id=key.id)
    return IssuedKey(key, keys.add(key))


def may_issue_to(principal: Principal, holder: User) -> bool:
    """An administrator would see the key, and with it that person's matters."""
    return holder.id == principal.user.id or not holder.subject


def list_keys(service: Service, principal: Principal, user_id: str | None = None) -> list[ApiKey]:
    return ApiKeys(service.engine).held_by(_holder(service, principal, user_id).id)


def revoke_key(service: Service, principal: Principal, key_id: str) -> None:
    keys = ApiKeys(service.engine)
    key = keys.get(key_id) if is_id(key_id) else None
    if not (key and (key.user_id == principal.user.id or principal.user.is_admin)):
        raise NotFound("There is no such key.")
    keys.revoke(key.id)


def _holder(service: Service, principal: Principal, user_id: str | None) -> User:
    if user_id is None or user_id == principal.user.id:
        return principal.user
    require_admin(principal)
    return user_by_id(service, user_id)


def _no_freer_than(parent: ApiKey, key: ApiKey) -> ApiKey:
    return replace(
        key,
        expires_at=min(filter(None, (key.expires_at, parent.expires_at)), default=None),
        requests_per_minute=parent.requests_per_minute,
        max_upload_mb=parent.max_upload_mb,
    )
