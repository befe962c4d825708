"""The record of each process that has run workflows for a matter."""

from datetime import UTC, datetime
from uuid import uuid4

import sqlalchemy as sa

from veridict.store.tables import runs


class Runs:
    def __init__(self, matter_id: str, engine: sa.Engine) -> None:
        self._matter_id = matter_id
        self._engine = engine

    def start(self, release: str, documents: int) -> str:
        run_id, now = uuid4().hex, datetime.now(UTC)
        self._execute(
            runs.insert().values(
                id=run_id,
                matter_id=self._matter_id,
                release=release,
                documents=documents,
                started_at=now,
                heartbeat_at=now,
            )
        )
        return run_id

    def beat(self, run_id: str) -> None:
        self._execute(
            runs.update().where(runs.c.id == run_id).values(heartbeat_at=datetime.now(UTC))
        )

    def finish(self, run_id: str) -> None:
        self._execute(
            runs.update().where(runs.c.id == run_id).values(finished_at=datetime.now(UTC))
        )

    def _execute(self, statement: sa.Executable) -> None:
        with self._engine.begin() as connection:
            connection.execute(statement)
