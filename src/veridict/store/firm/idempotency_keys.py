"""The keys by which a retried request is known, so that it makes no second job."""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from veridict.store.firm.moments import Moment, now
from veridict.store.tables import metadata

idempotency_keys = sa.Table(
    "idempotency_keys",
    metadata,
    sa.Column("user_id", sa.String(32), primary_key=True),
    sa.Column("digest", sa.String(64), primary_key=True),
    sa.Column("job_id", sa.String(32), nullable=False),
    # These two are null until the request's files are stored.
    sa.Column("matter_id", sa.String(32), sa.ForeignKey("matters.id", ondelete="CASCADE")),
    sa.Column("sealed_request", sa.LargeBinary),
    sa.Column("claimed_at", Moment, nullable=False),
    sa.Index(None, "matter_id"),
    sa.Index(None, "claimed_at"),
)


@dataclass(frozen=True, slots=True)
class Claim:
    job_id: str
    matter_id: str | None
    sealed_request: bytes | None
    claimed_at: datetime


class IdempotencyKey:
    """One caller's key. Each change names the job that it expects to hold the key."""

    def __init__(self, engine: sa.Engine, user_id: str, digest: str) -> None:
        self._engine = engine
        self._row = {"user_id": user_id, "digest": digest}
        self._this = (idempotency_keys.c.user_id == user_id) & (idempotency_keys.c.digest == digest)

    def holder(self) -> Claim | None:
        with self._engine.connect() as connection:
            row = connection.execute(idempotency_keys.select().where(self._this)).first()
        if row is None:
            return None
        return Claim(row.job_id, row.matter_id, row.sealed_request, row.claimed_at)

    def claim(self, job_id: str, expired_before: datetime) -> bool:
        """False if another request has the key. Anyone's expired keys go on the way."""
        expired = idempotency_keys.delete().where(idempotency_keys.c.claimed_at < expired_before)
        row = idempotency_keys.insert().values(**self._row, job_id=job_id, claimed_at=now())
        try:
            with self._engine.begin() as connection:
                connection.execute(expired)
                connection.execute(row)
        except sa.exc.IntegrityError:
            return False
        return True

    def bind(self, job_id: str, matter_id: str, sealed_request: bytes) -> bool:
        """False if the key was lost to another request meanwhile."""
        change = idempotency_keys.update().where(self._held_by(job_id))
        values = {"matter_id": matter_id, "sealed_request": sealed_request, "claimed_at": now()}
        with self._engine.begin() as connection:
            return connection.execute(change.values(values)).rowcount == 1

    def release(self, job_id: str, *, unless_bound: bool = False) -> None:
        change = idempotency_keys.delete().where(self._held_by(job_id))
        if unless_bound:
            change = change.where(idempotency_keys.c.matter_id.is_(None))
        with self._engine.begin() as connection:
            connection.execute(change)

    def _held_by(self, job_id: str) -> sa.ColumnElement[bool]:
        return self._this & (idempotency_keys.c.job_id == job_id)


def forget_key_of(engine: sa.Engine, matter_id: str, job_id: str) -> None:
    theirs = (idempotency_keys.c.matter_id == matter_id) & (idempotency_keys.c.job_id == job_id)
    with engine.begin() as connection:
        connection.execute(idempotency_keys.delete().where(theirs))
