"""Changes that were asked of a matter's room, in the order in which they came."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

import sqlalchemy as sa

from veridict.store.firm.moments import Moment, now
from veridict.store.matter import Matter
from veridict.store.tables import matter_column, metadata

uploads = sa.Table(
    "uploads",
    metadata,
    sa.Column("number", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
    matter_column(),
    sa.Column("id", sa.String(32), nullable=False),
    sa.Column("change", sa.String(32), nullable=False),
    sa.Column("state", sa.String(32), nullable=False),
    sa.Column("size", sa.BigInteger, nullable=False),
    sa.Column("sealed_path", sa.LargeBinary, nullable=False),
    sa.Column("created_at", Moment, nullable=False),
    sa.Index(None, "matter_id", "state"),
    sa.Index(None, "id"),
)


class Change(StrEnum):
    PUT = "put"
    """The file takes the place of any at its path."""
    ADD = "add"
    """The file goes beside any other at its path, under a name of its own."""
    UNPACK = "unpack"
    """As `PUT`, but a zip stands for the room: its name is no part of its members' paths."""
    REMOVE = "remove"


class State(StrEnum):
    WAITING = "waiting"
    KEPT = "kept"
    """Taken in, and its bytes are the only copy, as of a zip or a slide deck."""
    SPENT = "spent"
    """Taken in, and its bytes are still to be deleted."""
    TAKEN = "taken"
    """Only its path is left, by which an analysis finds its contract."""


@dataclass(frozen=True, slots=True)
class Upload:
    id: str
    path: str
    change: Change
    size: int = 0
    state: State = State.WAITING


class Uploads:
    def __init__(self, engine: sa.Engine, matter: Matter) -> None:
        self._engine = engine
        self._matter = matter
        self._ours = uploads.c.matter_id == matter.id

    def add(self, received: Sequence[Upload]) -> None:
        """All or none."""
        rows = [
            {
                "matter_id": self._matter.id,
                "id": upload.id,
                "change": upload.change,
                "state": upload.state,
                "size": upload.size,
                "sealed_path": self._sealed_path(upload),
                "created_at": now(),
            }
            for upload in received
        ]
        if rows:
            with self._engine.begin() as connection:
                connection.execute(uploads.insert(), rows)

    def any(self) -> bool:
        with self._engine.connect() as connection:
            return bool(connection.scalar(sa.select(sa.exists().where(self._ours))))

    def get(self, upload_id: str) -> Upload | None:
        return next(iter(self._where(uploads.c.id == upload_id)), None)

    def having(self, *states: State) -> list[Upload]:
        """Oldest first."""
        return self._where(uploads.c.state.in_(states))

    def update(self, changed: Sequence[Upload]) -> None:
        """Note the new state and path of each, all or none."""
        rows = [
            {"upload": each.id, "state": each.state, "sealed_path": self._sealed_path(each)}
            for each in changed
        ]
        self._for_each(uploads.update(), rows)

    def forget(self, done: Sequence[Upload]) -> None:
        self._for_each(uploads.delete(), [{"upload": each.id} for each in done])

    def _for_each(
        self, change: sa.Update | sa.Delete, rows: Sequence[Mapping[str, object]]
    ) -> None:
        if rows:
            with self._engine.begin() as connection:
                one = uploads.c.id == sa.bindparam("upload")
                connection.execute(change.where(self._ours, one), rows)

    def _where(self, condition: sa.ColumnElement[bool]) -> list[Upload]:
        query = uploads.select().where(self._ours, condition).order_by(uploads.c.number)
        with self._engine.connect() as connection:
            rows = connection.execute(query).all()
        return [
            Upload(
                row.id,
                self._matter.sealer.open(row.sealed_path, self._place(row.id)).decode(),
                Change(row.change),
                row.size,
                State(row.state),
            )
            for row in rows
        ]

    def _sealed_path(self, upload: Upload) -> bytes:
        return self._matter.sealer.seal(upload.path.encode(), self._place(upload.id))

    def _place(self, upload_id: str) -> str:
        return f"{self._matter.id}/uploads/{upload_id}"
