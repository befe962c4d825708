"""The webhook of each job that has one, and how far its delivery has got."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from veridict.store.firm.jobs import JobStatus, jobs
from veridict.store.firm.moments import Moment, now
from veridict.store.inserts import Inserts, inserting
from veridict.store.matter import Matter
from veridict.store.tables import matter_column, metadata

webhooks = sa.Table(
    "webhooks",
    metadata,
    # No foreign key: the webhook is stored first, so that no job can end without it.
    sa.Column("job_id", sa.String(32), primary_key=True),
    matter_column(),
    # From the operator's list. The rest of the URL is the caller's, and may hold a secret.
    sa.Column("origin", sa.String(300), nullable=False),
    sa.Column("sealed_url", sa.LargeBinary, nullable=False),
    sa.Column("state", sa.String(32), nullable=False),
    sa.Column("attempts", sa.Integer, nullable=False),
    sa.Column("due_at", Moment, nullable=False),
    sa.Column("last_outcome", sa.String(32)),
    sa.Index(None, "state", "due_at"),
)


class DeliveryState(StrEnum):
    PENDING = "pending"
    DELIVERED = "delivered"
    ABANDONED = "abandoned"


@dataclass(frozen=True, slots=True)
class Webhook:
    job_id: str
    matter_id: str
    origin: str
    sealed_url: bytes
    state: DeliveryState
    attempts: int
    last_outcome: str | None

    def url(self, matter: Matter) -> str:
        return matter.sealer.open(self.sealed_url, _place(matter, self.job_id)).decode()


class Webhooks:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def add(self, matter: Matter, job_id: str, origin: str, url: str) -> None:
        """A job keeps the first webhook that it was given."""
        with suppress(sa.exc.IntegrityError), inserting(self._engine) as inserts:
            new_webhook(inserts, matter, job_id, origin, url)

    def get(self, job_id: str) -> Webhook | None:
        with self._engine.connect() as connection:
            row = connection.execute(webhooks.select().where(webhooks.c.job_id == job_id)).first()
        return None if row is None else _webhook(row)

    def claim(self, until: datetime, busy_origins: Collection[str]) -> Webhook | None:
        """The longest due of those whose job has ended. Nobody else gets it before `until`."""
        due = (
            sa.select(webhooks.c.job_id, webhooks.c.attempts)
            .join(jobs, jobs.c.id == webhooks.c.job_id)
            .where(webhooks.c.state == DeliveryState.PENDING, webhooks.c.due_at <= now())
            .where(jobs.c.status.not_in((JobStatus.QUEUED, JobStatus.IN_PROGRESS)))
            .where(webhooks.c.origin.not_in(busy_origins))
            .order_by(webhooks.c.due_at)
            .limit(1)
        )
        while True:
            with self._engine.begin() as connection:
                if (found := connection.execute(due).first()) is None:
                    return None
                take = _attempt(found.job_id, found.attempts).returning(webhooks)
                take = take.values(attempts=found.attempts + 1, due_at=until)
                if row := connection.execute(take).first():
                    return _webhook(row)

    def settle(
        self, claimed: Webhook, state: DeliveryState, outcome: str, due_at: datetime
    ) -> None:
        """Does nothing if the claim ran out and another worker has taken over."""
        update = _attempt(claimed.job_id, claimed.attempts)
        with self._engine.begin() as connection:
            connection.execute(update.values(state=state, last_outcome=outcome, due_at=due_at))

    def counts(self) -> dict[DeliveryState, int]:
        query = sa.select(webhooks.c.state, sa.func.count()).group_by(webhooks.c.state)
        with self._engine.connect() as connection:
            found = {state: count for state, count in connection.execute(query)}  # noqa: C416
        return {state: found.get(state, 0) for state in DeliveryState}


def _attempt(job_id: str, attempts: int) -> sa.Update:
    return webhooks.update().where(
        webhooks.c.job_id == job_id,
        webhooks.c.attempts == attempts,
        webhooks.c.state == DeliveryState.PENDING,
    )


def new_webhook(inserts: Inserts, matter: Matter, job_id: str, origin: str, url: str) -> None:
    row = {
        "job_id": job_id,
        "matter_id": matter.id,
        "origin": origin,
        "sealed_url": matter.sealer.seal(url.encode(), _place(matter, job_id)),
        "state": DeliveryState.PENDING,
        "attempts": 0,
        "due_at": now(),
    }
    inserts.add(webhooks, row)


def _place(matter: Matter, job_id: str) -> str:
    return f"{matter.id}/webhooks/{job_id}"


def _webhook(row: Any) -> Webhook:
    return Webhook(
        row.job_id,
        row.matter_id,
        row.origin,
        row.sealed_url,
        DeliveryState(row.state),
        row.attempts,
        row.last_outcome,
    )
