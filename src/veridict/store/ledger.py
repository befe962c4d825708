"""A matter's calls to language models. A reply is sealed; the rest holds no document text."""

from dataclasses import asdict, fields
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from veridict.llm.asking import Subject
from veridict.llm.ledger import OUTCOMES, Call, Recorded
from veridict.store.seal import Seal
from veridict.store.tables import calls

_COLUMNS = [field.name for field in fields(Call) if field.name != "subject"]


class StoredLedger:
    """Safe to share between threads."""

    def __init__(self, matter_id: str, engine: sa.Engine, seal: Seal) -> None:
        self._matter_id = matter_id
        self._ours = calls.c.matter_id == matter_id
        self._engine = engine
        self._sealer = seal

    def save(self, call: Call, reply: str | None = None) -> None:
        row = asdict(call)
        subject = row.pop("subject")
        row |= {"subject_key": subject.pop("key"), **subject, "matter_id": self._matter_id}
        if reply is not None:
            row["sealed_reply"] = self._sealer.seal(reply.encode(), self._place(call))
        with self._engine.begin() as connection:
            update = calls.update().where(self._ours, calls.c.id == call.id)
            if not connection.execute(update, row).rowcount:
                connection.execute(calls.insert(), row)

    def find(self, key: str, document_id: str) -> Recorded | None:
        answered = calls.select().where(
            self._ours, calls.c.key == key, calls.c.sealed_reply.is_not(None)
        )
        with self._engine.connect() as connection:
            row = (
                connection.execute(answered.where(calls.c.document_id == document_id)).first()
                or connection.execute(answered.limit(1)).first()
            )
        if row is None:
            return None
        call = call_of(row)
        return Recorded(call, self._sealer.open(row.sealed_reply, self._place(call)).decode())

    def calls(self, document_id: str | None = None) -> list[Call]:
        query = sa.select(*(column for column in calls.c if column is not calls.c.sealed_reply))
        query = query.where(self._ours, ~calls.c.shared).order_by(calls.c.started_at, calls.c.id)
        if document_id:
            query = query.where(calls.c.document_id == document_id)
        with self._engine.connect() as connection:
            return [call_of(row) for row in connection.execute(query)]

    def spent_since(self, moment: datetime) -> float:
        paid = self._ours & ~calls.c.shared & (calls.c.started_at >= moment)
        with self._engine.connect() as connection:
            return connection.scalar(sa.select(sa.func.sum(calls.c.cost)).where(paid)) or 0.0

    def forget_all_but(self, connection: sa.Connection, kept: sa.Select[Any]) -> None:
        """Erase the replies about other documents. That they were sent and paid for stays true.

        The key goes too: it is a hash of the prompt, against which a guess could be checked.
        """
        gone = self._ours & calls.c.key.is_not(None) & calls.c.document_id.not_in(kept)
        connection.execute(calls.delete().where(gone, calls.c.shared))
        connection.execute(calls.update().where(gone).values(key=None, sealed_reply=None))

    def _place(self, call: Call) -> str:
        return f"{self._matter_id}/calls/{call.key}"


def call_of(row: Any) -> Call:
    values = {name: getattr(row, name) for name in _COLUMNS}
    values["outcome"] = OUTCOMES[row.outcome]
    # SQLite keeps no time zone.
    values["started_at"] = row.started_at.replace(tzinfo=row.started_at.tzinfo or UTC)
    return Call(subject=Subject(row.document_id, row.task, row.subject_key), **values)
