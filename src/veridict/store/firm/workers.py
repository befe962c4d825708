"""The workers that are taken to be alive."""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from veridict.store.firm.moments import Moment, now
from veridict.store.tables import metadata

workers = sa.Table(
    "workers",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("processes", sa.Integer, nullable=False),
    sa.Column("beats", sa.BigInteger, nullable=False),
    sa.Column("seen_at", Moment, nullable=False),
)


@dataclass(frozen=True, slots=True)
class Pulse:
    id: str
    processes: int
    beats: int
    """Workers judge each other by this count, so their clocks need not agree."""
    seen_at: datetime


class Workers:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def beat(self, worker_id: str, processes: int) -> None:
        """Also enrols a new worker, and one that was wrongly given up for dead."""
        update = workers.update().where(workers.c.id == worker_id)
        row = {"id": worker_id, "processes": processes, "beats": 0, "seen_at": now()}
        with self._engine.begin() as connection:
            if not connection.execute(
                update.values(beats=workers.c.beats + 1, seen_at=now())
            ).rowcount:
                connection.execute(workers.insert(), row)

    def pulses(self) -> list[Pulse]:
        with self._engine.connect() as connection:
            return [Pulse(*row) for row in connection.execute(workers.select())]

    def remove(self, worker_id: str, beats: int | None = None) -> bool:
        """With `beats`, only if it has not been heard from since. True for one caller alone."""
        delete = workers.delete().where(workers.c.id == worker_id)
        if beats is not None:
            delete = delete.where(workers.c.beats == beats)
        with self._engine.begin() as connection:
            return bool(connection.execute(delete).rowcount)
