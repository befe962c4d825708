"""The people and programs that may sign in."""

from dataclasses import asdict, dataclass
from datetime import datetime
from enum import StrEnum
from uuid import uuid4

import sqlalchemy as sa

from veridict.store.firm.moments import Moment, now
from veridict.store.tables import metadata

users = sa.Table(
    "users",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("name", sa.String(200), nullable=False),
    sa.Column("role", sa.String(32), nullable=False),
    sa.Column("created_at", Moment, nullable=False),
)


class FirmRole(StrEnum):
    USER = "user"
    ADMIN = "admin"
    """Manages users and keys. Like anyone else, sees a matter only as its member."""


@dataclass(frozen=True, slots=True)
class User:
    id: str
    name: str
    role: FirmRole
    created_at: datetime


class Users:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def add(self, name: str, role: FirmRole = FirmRole.USER) -> User:
        user = User(uuid4().hex, name, role, now())
        with self._engine.begin() as connection:
            connection.execute(users.insert(), asdict(user))
        return user

    def get(self, user_id: str) -> User | None:
        with self._engine.connect() as connection:
            row = connection.execute(users.select().where(users.c.id == user_id)).first()
        return None if row is None else User(row.id, row.name, FirmRole(row.role), row.created_at)
