"""The log of lawyers' decisions, which can only grow."""

from collections.abc import Sequence

import sqlalchemy as sa

from veridict.deal.decisions.records import Entry
from veridict.errors import WorkspaceError
from veridict.store import shapes
from veridict.store.errors import Damaged
from veridict.store.seal import Seal
from veridict.store.tables import decisions


class LogMovedOn(WorkspaceError):
    """Another process has appended to the log since it was read."""


class DecisionLog:
    def __init__(self, matter_id: str, engine: sa.Engine, seal: Seal) -> None:
        self._matter_id = matter_id
        self._engine = engine
        self._seal = seal

    def append(self, entries: Sequence[Entry]) -> None:
        """All of them, or none."""
        with self._engine.begin() as connection:
            for entry in entries:
                sealed = self._seal.seal(shapes.DECISION.pack(entry), self._place(entry.number))
                row = {"matter_id": self._matter_id, "number": entry.number, "sealed": sealed}
                try:
                    connection.execute(decisions.insert(), row | {"decided_at": entry.at})
                except sa.exc.IntegrityError:
                    raise LogMovedOn("Another decision was recorded first. Try again.") from None

    def entries(self, after: int = 0) -> list[Entry]:
        ours = decisions.select().where(
            decisions.c.matter_id == self._matter_id, decisions.c.number > after
        )
        with self._engine.connect() as connection:
            rows = connection.execute(ours.order_by(decisions.c.number)).all()
        if rows and rows[-1].number != after + len(rows):
            raise Damaged("an entry of the review log is missing")
        opened = (self._seal.open(row.sealed, self._place(row.number)) for row in rows)
        return list(map(shapes.DECISION.unpack, opened))

    def _place(self, number: int) -> str:
        return f"{self._matter_id}/decisions/{number}"
