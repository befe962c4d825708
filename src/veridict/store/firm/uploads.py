"""Changes that were asked of a matter's room, in the order in which they came."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

import sqlalchemy as sa

from veridict.store.firm.moments import Moment, now
from veridict.store.inserts import Inserts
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
    # Only of a small upload, which then costs its request no trip to the bucket.
    sa.Column("sealed_content", sa.LargeBinary),
    sa.Index(None, "matter_id", "state"),
    sa.Index(None, "id"),
)
_WITHOUT_CONTENT = sa.select(
    *uploads.c["id", "sealed_path", "change", "size", "state"],
    sa.func.length(uploads.c.sealed_content).label("content_bytes"),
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
    in_row: bool = False
    """Whether its bytes are in its row, and not among the matter's blobs."""


class Uploads:
    def __init__(self, engine: sa.Engine, matter: Matter) -> None:
        self._engine = engine
        self._matter = matter

    def add(
        self, inserts: Inserts, received: Sequence[Upload], contents: Mapping[str, bytes]
    ) -> None:
        """`contents` has, by id, the bytes of those that are to be in their rows."""
        seal = self._matter.sealer.seal
        sealed = {id: seal(data, self._place(id, "content")) for id, data in contents.items()}
        rows = [
            {
                "matter_id": self._matter.id,
                "id": upload.id,
                "change": upload.change,
                "state": upload.state,
                "size": upload.size,
                "sealed_path": self._sealed_path(upload),
                "created_at": now(),
                "sealed_content": sealed.get(upload.id),
            }
            for upload in received
        ]
        inserts.add(uploads, *rows)

    def content(self, upload: Upload) -> bytes | None:
        query = sa.select(uploads.c.sealed_content).where(self._ours, uploads.c.id == upload.id)
        with self._engine.connect() as connection:
            sealed = connection.scalar(query)
        place = self._place(upload.id, "content")
        return None if sealed is None else self._matter.sealer.open(sealed, place)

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

    def keep_only_paths(self, done: Sequence[Upload]) -> None:
        emptied = uploads.update().values(state=State.TAKEN, sealed_content=None)
        self._for_each(emptied, [{"upload": each.id} for each in done])

    def forget(self, done: Sequence[Upload]) -> None:
        self._for_each(uploads.delete(), [{"upload": each.id} for each in done])

    @property
    def _ours(self) -> sa.ColumnElement[bool]:
        return uploads.c.matter_id == self._matter.id

    def _for_each(
        self, change: sa.Update | sa.Delete, rows: Sequence[Mapping[str, object]]
    ) -> None:
        if rows:
            with self._engine.begin() as connection:
                one = uploads.c.id == sa.bindparam("upload")
                connection.execute(change.where(self._ours, one), rows)

    def _where(self, condition: sa.ColumnElement[bool]) -> list[Upload]:
        query = _WITHOUT_CONTENT.where(self._ours, condition).order_by(uploads.c.number)
        with self._engine.connect() as connection:
            rows = connection.execute(query).all()
        return [
            Upload(
                row.id,
                self._matter.sealer.open(row.sealed_path, self._place(row.id, "path")).decode(),
                Change(row.change),
                row.size,
                State(row.state),
                in_row=row.content_bytes is not None,
            )
            for row in rows
        ]

    def _sealed_path(self, upload: Upload) -> bytes:
        return self._matter.sealer.seal(upload.path.encode(), self._place(upload.id, "path"))

    def _place(self, upload_id: str, part: str) -> str:
        return f"{self._matter.id}/uploads/{upload_id}/{part}"
