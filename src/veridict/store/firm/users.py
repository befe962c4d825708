"""The people and programs that may sign in. A user is disabled, never deleted."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any, TypedDict, Unpack
from uuid import uuid4

import sqlalchemy as sa

from veridict.store.firm.moments import Moment, now
from veridict.store.tables import metadata

NAME_LENGTH = 200
EMAIL_LENGTH = 254
SUBJECT_LENGTH = 255

users = sa.Table(
    "users",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("name", sa.String(NAME_LENGTH), nullable=False),
    sa.Column("role", sa.String(32), nullable=False),
    sa.Column("email", sa.String(EMAIL_LENGTH)),
    sa.Column("disabled", sa.Boolean, nullable=False),
    sa.Column("issuer", sa.String(SUBJECT_LENGTH)),
    sa.Column("subject", sa.String(SUBJECT_LENGTH)),
    sa.Column("created_at", Moment, nullable=False),
    sa.Index(None, "email", unique=True),
    sa.Index(None, "issuer", "subject", unique=True),
)


class FirmRole(StrEnum):
    USER = "user"
    ADMIN = "admin"
    """Manages users and keys. Like anyone else, sees a matter only as its member."""


@dataclass(frozen=True, slots=True)
class User:
    name: str
    role: FirmRole = FirmRole.USER
    email: str | None = None
    """In lower case."""
    disabled: bool = False
    issuer: str | None = None
    subject: str | None = None
    """Who they are to the issuer, once they have come with a token."""
    id: str = field(default_factory=lambda: uuid4().hex)
    created_at: datetime = field(default_factory=now)

    @property
    def is_admin(self) -> bool:
        return self.role is FirmRole.ADMIN


class UserChanges(TypedDict, total=False):
    name: str
    email: str | None
    role: FirmRole
    disabled: bool


class Taken(Exception):
    """Another user has this id, email address or subject."""


class LastAdmin(Exception):
    """The change would leave the firm with no administrator, and was not made."""


_ADMINS = users.select().where(users.c.role == FirmRole.ADMIN, ~users.c.disabled)


class Users:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def add(self, name: str, role: FirmRole = FirmRole.USER, email: str | None = None) -> User:
        return self.insert(User(name, role, email))

    def insert(self, user: User) -> User:
        with self._writing() as connection:
            connection.execute(users.insert(), asdict(user))
        return user

    def get(self, user_id: str) -> User | None:
        return self._first(users.select().where(users.c.id == user_id))

    def known_as(self, issuer: str, subject: str) -> User | None:
        query = users.select().where(users.c.issuer == issuer, users.c.subject == subject)
        return self._first(query)

    def oldest_admin(self) -> User | None:
        return self._first(_ADMINS.order_by(users.c.created_at))

    def everyone(self) -> list[User]:
        query = users.select().order_by(sa.func.lower(users.c.name), users.c.id)
        with self._engine.connect() as connection:
            return [user_of(row) for row in connection.execute(query)]

    def link(self, email: str, issuer: str, subject: str) -> None:
        """Bind the user with this address to a subject, unless this issuer has named them."""
        waiting = users.update().where(
            users.c.email == email, users.c.issuer.is_distinct_from(issuer)
        )
        with self._writing() as connection:
            connection.execute(waiting.values(issuer=issuer, subject=subject))

    def change(self, user_id: str, **changes: Unpack[UserChanges]) -> None:
        with self._writing() as connection:
            # Or two administrators could remove each other at once. SQLite has a single writer.
            locked = _ADMINS.order_by(users.c.id).with_for_update(key_share=True)
            had_admin = connection.execute(locked).all()
            connection.execute(users.update().where(users.c.id == user_id).values(**changes))
            if had_admin and not connection.execute(_ADMINS).all():
                raise LastAdmin

    def _first(self, query: sa.Executable) -> User | None:
        with self._engine.connect() as connection:
            row = connection.execute(query).first()
        return None if row is None else user_of(row)

    @contextmanager
    def _writing(self) -> Iterator[sa.Connection]:
        try:
            with self._engine.begin() as connection:
                yield connection
        except sa.exc.IntegrityError:
            raise Taken from None


def user_of(row: Any) -> User:
    """From a row that has this table's columns, among any others."""
    values = {column.name: row._mapping[column] for column in users.c}
    return User(role=FirmRole(values.pop("role")), **values)
