"""What has happened in each matter, in order. Ids and counts only, so nothing is sealed."""

import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from veridict.store.firm.moments import Moment, now
from veridict.store.inserts import Inserts, Row
from veridict.store.tables import matter_column, metadata

Detail = str | int | bool | None

event_counters = sa.Table(
    "event_counters",
    metadata,
    matter_column(),
    sa.Column("last", sa.BigInteger, nullable=False),
    sa.PrimaryKeyConstraint("matter_id"),
)

# A row is a run of events that differ only in their clause. `last` is the number of the last.
events = sa.Table(
    "events",
    metadata,
    matter_column(),
    sa.Column("last", sa.BigInteger, nullable=False),
    sa.Column("size", sa.Integer, nullable=False),
    sa.Column("key", sa.String(64)),
    sa.Column("type", sa.String(32), nullable=False),
    sa.Column("job_id", sa.String(32)),
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("details", sa.Text, nullable=False),
    sa.Column("clause_ids", sa.LargeBinary),
    sa.PrimaryKeyConstraint("matter_id", "last"),
    sa.Index(None, "matter_id", "key", unique=True),
    sa.Index(None, "job_id", "last"),
)

# The counter's row stays locked until the commit, so numbers become visible in their order.
_TAKE_NUMBERS = sa.text(
    "INSERT INTO event_counters (matter_id, last) VALUES (:matter_id, :count) "
    "ON CONFLICT (matter_id) DO UPDATE SET last = event_counters.last + :count RETURNING last"
)


@dataclass(frozen=True, slots=True)
class StoredEvent:
    sequence: int
    type: str
    job_id: str | None
    created_at: datetime
    details: dict[str, Detail]


class Events:
    def __init__(self, engine: sa.Engine, matter_id: str) -> None:
        self._engine = engine
        self._matter_id = matter_id

    def add(
        self,
        type: str,
        job_id: str | None,
        key: str | None,
        details: dict[str, Detail],
        clause_ids: Sequence[str] = (),
    ) -> bool:
        """One event, or one for each clause. False if the key is taken or the matter is gone."""
        row = self._row(type, job_id, key, details, clause_ids)
        wanted = {"matter_id": self._matter_id, "count": row["size"]}
        try:
            with self._engine.begin() as connection:
                last = connection.scalar(_TAKE_NUMBERS, wanted)
                connection.execute(events.insert(), {**row, "last": last})
        except sa.exc.IntegrityError:
            return False  # The rollback has given the numbers back.
        return True

    def begin(
        self, inserts: Inserts, type: str, job_id: str, key: str, details: dict[str, Detail]
    ) -> None:
        """The first event of a matter that is itself among `inserts`."""
        inserts.add(event_counters, {"matter_id": self._matter_id, "last": 1})
        inserts.add(events, {**self._row(type, job_id, key, details, ()), "last": 1})

    def last(self) -> int:
        query = sa.select(event_counters.c.last).filter_by(matter_id=self._matter_id)
        with self._engine.connect() as connection:
            return connection.scalar(query) or 0

    def after(self, sequence: int, limit: int, job_id: str | None = None) -> list[StoredEvent]:
        query = events.select().where(self._after(sequence, job_id))
        found: list[StoredEvent] = []
        with self._engine.connect() as connection:
            rows = connection.execute(query.order_by(events.c.last).limit(limit)).all()
        for row in rows:
            found += (event for event in _unfolded(row) if event.sequence > sequence)
            if len(found) >= limit:
                break
        return found[:limit]

    def seek(self, sequence: int, offset: int, job_id: str | None = None) -> tuple[int, int]:
        """The number after which to read so as to skip `offset` events, and how many there are."""
        query = sa.select(events.c.last, events.c.size).where(self._after(sequence, job_id))
        start, total = sequence, 0
        with self._engine.connect() as connection:
            for last, size in connection.execute(query.order_by(events.c.last)):
                if total < offset:
                    start = min(last, max(sequence, last - size) + offset - total)
                total += min(size, last - sequence)
        return start, total

    def _row(
        self,
        type: str,
        job_id: str | None,
        key: str | None,
        details: dict[str, Detail],
        clause_ids: Sequence[str],
    ) -> Row:
        return {
            "matter_id": self._matter_id,
            "size": len(clause_ids) or 1,
            "key": key,
            "type": type,
            "job_id": job_id,
            "created_at": now(),
            "details": json.dumps(details),
            "clause_ids": zlib.compress(" ".join(clause_ids).encode()) if clause_ids else None,
        }

    def _after(self, sequence: int, job_id: str | None) -> sa.ColumnElement[bool]:
        later = (events.c.matter_id == self._matter_id) & (events.c.last > sequence)
        return later if job_id is None else later & (events.c.job_id == job_id)


def _unfolded(row: Any) -> Iterator[StoredEvent]:
    details = json.loads(row.details)
    if row.clause_ids is None:
        yield StoredEvent(row.last, row.type, row.job_id, row.created_at, details)
        return
    clause_ids = zlib.decompress(row.clause_ids).decode().split()
    for sequence, clause_id in enumerate(clause_ids, row.last - row.size + 1):
        theirs = details | {"clause_id": clause_id}
        yield StoredEvent(sequence, row.type, row.job_id, row.created_at, theirs)
