"""API keys. Only a hash of each is kept, and a revoked one stays listed."""

import hashlib
import re
import secrets
from dataclasses import asdict, dataclass, field, fields
from datetime import datetime
from typing import Any
from uuid import uuid4

import sqlalchemy as sa

from veridict.store.firm.moments import Moment, now
from veridict.store.firm.users import NAME_LENGTH, User, user_of, users
from veridict.store.tables import metadata

GENERATED = re.compile(r"vk_[\w-]{43}", re.ASCII)

api_keys = sa.Table(
    "api_keys",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("user_id", sa.String(32), sa.ForeignKey("users.id"), nullable=False),
    sa.Column("digest", sa.String(64), nullable=False),
    sa.Column("label", sa.String(NAME_LENGTH), nullable=False),
    sa.Column("issued_by", sa.String(32)),
    sa.Column("requests_per_minute", sa.Integer),
    sa.Column("max_upload_mb", sa.Integer),
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("expires_at", Moment),
    sa.Column("revoked_at", Moment),
    sa.Column("last_used_at", Moment),
    sa.Index(None, "digest", unique=True),
    sa.Index(None, "user_id"),
)


@dataclass(frozen=True, slots=True)
class ApiKey:
    user_id: str
    label: str = ""
    issued_by: str | None = None
    """None if the operator made it on the server."""
    requests_per_minute: int | None = None
    max_upload_mb: int | None = None
    expires_at: datetime | None = None
    revoked_at: datetime | None = None
    last_used_at: datetime | None = None
    id: str = field(default_factory=lambda: uuid4().hex)
    created_at: datetime = field(default_factory=now)

    @property
    def live(self) -> bool:
        return self.revoked_at is None and (self.expires_at is None or now() < self.expires_at)


_HELD = sa.select(api_keys, users).join(users).where(api_keys.c.digest == sa.bindparam("digest"))


class ApiKeys:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def issue(self, user_id: str) -> str:
        return self.add(ApiKey(user_id))

    def add(self, key: ApiKey, secret: str | None = None) -> str:
        """Returns the secret, which cannot be had again."""
        secret = secret or f"vk_{secrets.token_urlsafe(32)}"
        with self._engine.begin() as connection:
            connection.execute(api_keys.insert(), asdict(key) | {"digest": digest_of(secret)})
        return secret

    def find(self, secret: str) -> tuple[ApiKey, User] | None:
        with self._engine.connect() as connection:
            row = connection.execute(_HELD, {"digest": digest_of(secret)}).first()
        return None if row is None else (_key(row), user_of(row))

    def get(self, key_id: str) -> ApiKey | None:
        return next(iter(self._where(api_keys.c.id == key_id)), None)

    def held_by(self, user_id: str) -> list[ApiKey]:
        return self._where(api_keys.c.user_id == user_id)

    def revoke(self, key_id: str) -> None:
        unrevoked = api_keys.update().where(api_keys.c.revoked_at.is_(None))
        with self._engine.begin() as connection:
            connection.execute(unrevoked.where(api_keys.c.id == key_id).values(revoked_at=now()))

    def mark_used(self, key_id: str) -> None:
        used = api_keys.update().where(api_keys.c.id == key_id).values(last_used_at=now())
        with self._engine.begin() as connection:
            connection.execute(used)

    def _where(self, condition: sa.ColumnElement[bool]) -> list[ApiKey]:
        query = api_keys.select().where(condition).order_by(api_keys.c.created_at, api_keys.c.id)
        with self._engine.connect() as connection:
            return [_key(row) for row in connection.execute(query)]


def _key(row: Any) -> ApiKey:
    return ApiKey(**{each.name: row._mapping[api_keys.c[each.name]] for each in fields(ApiKey)})


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="surrogatepass")).hexdigest()
