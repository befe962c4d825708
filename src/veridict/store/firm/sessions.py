"""Browsers' sessions. Only a hash of each one's token is kept."""

import secrets
from dataclasses import asdict, dataclass
from datetime import datetime

import sqlalchemy as sa

from veridict.store.firm.api_keys import digest_of
from veridict.store.firm.moments import Moment, now
from veridict.store.firm.users import User, user_of, users
from veridict.store.tables import metadata

MAX_SESSIONS = 100
"""For each user. Past it, the one that would expire first gives way."""

sessions = sa.Table(
    "sessions",
    metadata,
    sa.Column("digest", sa.String(64), primary_key=True),
    sa.Column("user_id", sa.String(32), sa.ForeignKey("users.id"), nullable=False),
    sa.Column("key_id", sa.String(32), sa.ForeignKey("api_keys.id")),
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("expires_at", Moment, nullable=False),
    sa.Index(None, "user_id"),
    sa.Index(None, "expires_at"),
)


@dataclass(frozen=True, slots=True)
class Session:
    user_id: str
    key_id: str | None
    """The key that it was opened with, if any."""
    created_at: datetime
    expires_at: datetime
    """Unless it is used before then."""


class Sessions:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def add(self, session: Session) -> str:
        """Returns the token, which cannot be had again. Anyone's expired sessions go on the way."""
        token = secrets.token_urlsafe(32)
        surplus = (
            sa.select(sessions.c.digest)
            .where(sessions.c.user_id == session.user_id)
            .order_by(sessions.c.expires_at.desc())
            .offset(MAX_SESSIONS - 1)
        )
        self._execute(
            sessions.delete().where(sessions.c.expires_at <= now()),
            sessions.delete().where(sessions.c.digest.in_(surplus)),
            sessions.insert().values(digest=digest_of(token), **asdict(session)),
        )
        return token

    def find(self, token: str) -> tuple[Session, User] | None:
        query = sa.select(sessions, users).select_from(sessions.join(users))
        with self._engine.connect() as connection:
            row = connection.execute(query.where(_is(token), sessions.c.expires_at > now())).first()
        if row is None:
            return None
        created_at = row._mapping[sessions.c.created_at]
        return Session(row.user_id, row.key_id, created_at, row.expires_at), user_of(row)

    def extend(self, token: str, expires_at: datetime) -> None:
        self._execute(sessions.update().where(_is(token)).values(expires_at=expires_at))

    def end(self, token: str) -> None:
        self._execute(sessions.delete().where(_is(token)))

    def end_all_of(self, user_id: str) -> None:
        self._execute(sessions.delete().where(sessions.c.user_id == user_id))

    def _execute(self, *statements: sa.Executable) -> None:
        with self._engine.begin() as connection:
            for statement in statements:
                connection.execute(statement)


def _is(token: str) -> sa.ColumnElement[bool]:
    return sessions.c.digest == digest_of(token)
