"""The latest work in all matters, from the columns that are in clear."""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from veridict.llm.ledger import Call
from veridict.store.ledger import call_of
from veridict.store.tables import calls, cells, documents, hearings

sa.Index(None, calls.c.started_at)
sa.Index(None, documents.c.updated_at)


@dataclass(frozen=True, slots=True)
class HeardDocument:
    matter_id: str
    document_id: str
    digest: str


class Activity:
    def __init__(self, engine: sa.Engine, since: datetime) -> None:
        self._engine = engine
        self._since = since
        self._recent_calls = (calls.c.started_at >= since) & ~calls.c.shared

    def calls(self, limit: int) -> list[Call]:
        """The latest, oldest first."""
        query = sa.select(*(column for column in calls.c if column is not calls.c.sealed_reply))
        query = query.where(self._recent_calls).order_by(calls.c.started_at.desc()).limit(limit)
        with self._engine.connect() as connection:
            return [call_of(row) for row in reversed(connection.execute(query).all())]

    def heard(self, limit: int) -> list[HeardDocument]:
        """The documents that models were last asked about, of those whose hearing has ended."""
        columns = hearings.c["matter_id", "document_id", "digest"]
        theirs = (calls.c.matter_id == hearings.c.matter_id) & (
            calls.c.document_id == hearings.c.document_id
        )
        query = sa.select(*columns).join(calls, theirs).where(self._recent_calls).group_by(*columns)
        query = query.order_by(sa.func.max(calls.c.started_at).desc()).limit(limit)
        with self._engine.connect() as connection:
            return [HeardDocument(*row) for row in connection.execute(query)]

    def cell_confidence(self) -> tuple[float | None, int]:
        """The built-in jury's mean confidence in its likelier answer, and over how many cells."""
        chance = cells.c.probability
        likelier = sa.case((chance >= 0.5, chance), else_=1 - chance)
        query = sa.select(sa.func.avg(likelier), sa.func.count()).select_from(cells.join(documents))
        with self._engine.connect() as connection:
            mean, count = connection.execute(
                query.where(documents.c.updated_at >= self._since)
            ).one()
        return mean, count
