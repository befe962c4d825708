"""The register of matters: what each is called, and how long it is kept."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from veridict.store.firm.members import Role, members
from veridict.store.firm.moments import Moment, now
from veridict.store.inserts import Inserts
from veridict.store.matter import Matter
from veridict.store.tables import deletions, matter_column, matters, metadata

register = sa.Table(
    "register",
    metadata,
    matter_column(),
    sa.Column("sealed_name", sa.LargeBinary, nullable=False),
    sa.Column("retention_days", sa.Integer, nullable=False),
    sa.Column("legal_hold", sa.Boolean, nullable=False),
    # The hold is an administrator's, which the matter's owners cannot lift.
    sa.Column("held_by_firm", sa.Boolean, nullable=False),
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("expires_at", Moment, nullable=False),
    sa.PrimaryKeyConstraint("matter_id"),
)

_HAS_ROWS = sa.exists().where(matters.c.id == deletions.c.matter_id)


@dataclass(frozen=True, slots=True)
class Registration:
    matter_id: str
    name: str
    retention_days: int
    legal_hold: bool
    created_at: datetime
    expires_at: datetime | None
    """None under a legal hold."""


@dataclass(frozen=True, slots=True)
class Keeping:
    """What can be said of a matter without its key."""

    matter_id: str
    legal_hold: bool
    held_by_firm: bool
    created_at: datetime
    expires_at: datetime | None


class Register:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def get(self, matter: Matter) -> Registration | None:
        with self._engine.connect() as connection:
            if (row := connection.execute(register.select().where(_is(matter.id))).first()) is None:
                return None
        name = matter.sealer.open(row.sealed_name, _place(matter)).decode()
        return Registration(
            matter.id, name, row.retention_days, row.legal_hold, row.created_at, _expiry(row)
        )

    def keepings(self, matter_id: str | None = None) -> list[Keeping]:
        """Of one matter or of all, newest first."""
        columns = register.c["matter_id", "legal_hold", "held_by_firm", "created_at", "expires_at"]
        query = sa.select(*columns).order_by(register.c.created_at.desc(), register.c.matter_id)
        with self._engine.connect() as connection:
            rows = connection.execute(query.where(_is(matter_id)) if matter_id else query).all()
        return [
            Keeping(row.matter_id, row.legal_hold, row.held_by_firm, row.created_at, _expiry(row))
            for row in rows
        ]

    def of_user(self, user_id: str, offset: int, limit: int) -> tuple[dict[str, Role], int]:
        """The user's role on some of their matters, newest first, and how many they have."""
        theirs = (
            sa.select(register.c.matter_id, members.c.role)
            .join(members, members.c.matter_id == register.c.matter_id)
            .where(members.c.user_id == user_id)
        )
        ordered = theirs.order_by(register.c.created_at.desc(), register.c.matter_id)
        with self._engine.connect() as connection:
            rows = connection.execute(ordered.offset(offset).limit(limit)).all()
            total = connection.scalar(sa.select(sa.func.count()).select_from(theirs.subquery()))
        return {row.matter_id: Role(row.role) for row in rows}, total or 0

    def rename(self, matter: Matter, name: str) -> None:
        self._execute(_update(matter.id).values(sealed_name=_sealed(matter, name)))

    def keep_for(self, matter_id: str, days: int) -> None:
        expires_at = now() + timedelta(days)
        self._execute(_update(matter_id).values(retention_days=days, expires_at=expires_at))

    def hold(self, matter_id: str, held: bool, *, by_firm: bool = False) -> None:
        """Only the firm lifts a hold that it placed."""
        if not held and self.is_held(matter_id):
            self.renew(matter_id)  # Or the next sweep might take it before anyone could object.
        change = _update(matter_id).values(legal_hold=held)
        self._execute(
            change.values(held_by_firm=held) if by_firm else change.where(~register.c.held_by_firm)
        )

    def is_held(self, matter_id: str) -> bool:
        with self._engine.connect() as connection:
            return bool(connection.scalar(sa.select(register.c.legal_hold).where(_is(matter_id))))

    def renew(self, matter_id: str) -> None:
        """Start its period of retention again."""
        with self._engine.begin() as connection:
            if days := connection.scalar(
                sa.select(register.c.retention_days).where(_is(matter_id))
            ):
                unchanged = _update(matter_id).where(register.c.retention_days == days)
                connection.execute(unchanged.values(expires_at=now() + timedelta(days)))

    def expired(self, at: datetime, limit: int) -> list[str]:
        due = ~register.c.legal_hold & (register.c.expires_at <= at)
        query = sa.select(register.c.matter_id).where(due).order_by(register.c.expires_at)
        with self._engine.connect() as connection:
            return list(connection.scalars(query.limit(limit)))

    def condemn(self, matter_id: str, if_expired_at: datetime | None = None) -> bool:
        """Begin its deletion, unless it is held. A hold or a renewal that comes first wins."""
        entry = register.delete().where(_is(matter_id), ~register.c.legal_hold)
        if if_expired_at:
            entry = entry.where(register.c.expires_at <= if_expired_at)
        with self._engine.begin() as connection:
            if not connection.execute(entry).rowcount:
                return False
            connection.execute(deletions.insert().values(matter_id=matter_id, begun_at=now()))
        return True

    def condemned(self) -> dict[str, bool]:
        """The matters whose deletion has begun, and whether each still has rows."""
        query = sa.select(deletions.c.matter_id, _HAS_ROWS)
        with self._engine.connect() as connection:
            return dict(connection.execute(query).all())

    def forget_deletions(self, begun_before: datetime, but: Collection[str]) -> None:
        done = (deletions.c.begun_at < begun_before) & ~_HAS_ROWS
        self._execute(deletions.delete().where(done, deletions.c.matter_id.not_in(but)))

    def _execute(self, statement: sa.Executable) -> None:
        with self._engine.begin() as connection:
            connection.execute(statement)


def enter(inserts: Inserts, matter: Matter, name: str, retention_days: int, owner_id: str) -> None:
    created_at = now()
    entry = {
        "matter_id": matter.id,
        "sealed_name": _sealed(matter, name),
        "retention_days": retention_days,
        "legal_hold": False,
        "held_by_firm": False,
        "created_at": created_at,
        "expires_at": created_at + timedelta(retention_days),
    }
    inserts.add(register, entry)
    owner = {"matter_id": matter.id, "user_id": owner_id, "role": Role.OWNER}
    inserts.add(members, owner)


def _expiry(row: Any) -> datetime | None:
    return None if row.legal_hold else row.expires_at


def _is(matter_id: str) -> sa.ColumnElement[bool]:
    return register.c.matter_id == matter_id


def _update(matter_id: str) -> sa.Update:
    return register.update().where(_is(matter_id))


def _sealed(matter: Matter, name: str) -> bytes:
    return matter.sealer.seal(name.encode(), _place(matter))


def _place(matter: Matter) -> str:
    return f"{matter.id}/name"
