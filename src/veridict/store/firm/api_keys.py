"""API keys. Only a hash of each is kept."""

import hashlib
import secrets
from uuid import uuid4

import sqlalchemy as sa

from veridict.store.firm.moments import Moment, now
from veridict.store.tables import metadata

api_keys = sa.Table(
    "api_keys",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("user_id", sa.String(32), sa.ForeignKey("users.id"), nullable=False),
    sa.Column("digest", sa.String(64), nullable=False),
    sa.Column("created_at", Moment, nullable=False),
)


class ApiKeys:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def issue(self, user_id: str) -> str:
        secret = f"vk_{secrets.token_urlsafe(32)}"
        row = {"id": uuid4().hex, "user_id": user_id, "digest": _digest(secret)}
        with self._engine.begin() as connection:
            connection.execute(api_keys.insert().values(**row, created_at=now()))
        return secret

    def holder(self, secret: str) -> str | None:
        query = sa.select(api_keys.c.user_id).where(api_keys.c.digest == _digest(secret))
        with self._engine.connect() as connection:
            user_id: str | None = connection.scalar(query)
        return user_id


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
