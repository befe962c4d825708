"""What ties a server's database, blobs and master keys together."""

from contextlib import suppress
from uuid import uuid4

import sqlalchemy as sa

from veridict.store.blobs import Blobs
from veridict.store.keys import MasterKeys
from veridict.store.tables import matters, metadata

MARKER = "installation"
"""The blob that holds the installation's id."""

_BATCH = 200

# One row.
installation = sa.Table(
    "installation",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("id", sa.String(32), nullable=False),
    sa.Column("master_id", sa.String(16), nullable=False),
)


class Installation:
    def __init__(self, engine: sa.Engine, masters: MasterKeys) -> None:
        self._engine = engine
        self._masters = masters

    def pair_with(self, blobs: Blobs) -> bool:
        """Whether these blobs are this database's. At the first start, they become so."""
        # The marker is read first and written last, so that many processes can start at once.
        marker = blobs.get(MARKER).decode() if blobs.has(MARKER) else None
        if marker is not None:
            return marker == self._id()
        row = {"number": 1, "id": uuid4().hex, "master_id": self._masters.current_id}
        with suppress(sa.exc.IntegrityError), self._engine.begin() as connection:
            connection.execute(installation.insert(), row)
        with self._engine.connect() as connection:
            in_use = connection.scalar(sa.select(matters.c.id).limit(1))
        if not in_use:
            blobs.put(MARKER, str(self._id()).encode())
        return blobs.has(MARKER)

    def missing_masters(self) -> set[str]:
        """The ids of master keys that something is under, and that were not given."""
        with self._engine.connect() as connection:
            return {each for each in masters_in_use(connection) if each not in self._masters}

    def rewrap(self) -> int:
        """Put every matter's key under the current master key. Stopped, it can be run again."""
        current, count = self._masters.current_id, 0
        waiting = matters.select().where(matters.c.master_id != current).limit(_BATCH)
        while True:
            with self._engine.begin() as connection:
                rows = connection.execute(waiting.order_by(matters.c.id)).all()
                for row in rows:
                    key = self._masters.unwrap(row.id, row.master_id, row.wrapped_key)
                    wrapped = self._masters.wrap(row.id, key)
                    update = matters.update().where(matters.c.id == row.id)
                    connection.execute(update.values(master_id=current, wrapped_key=wrapped.key))
                if not rows:
                    connection.execute(installation.update().values(master_id=current))
                    return count
            count += len(rows)

    def _id(self) -> str | None:
        with self._engine.connect() as connection:
            found: str | None = connection.scalar(sa.select(installation.c.id))
        return found


def masters_in_use(connection: sa.Connection) -> set[str]:
    query = sa.union(sa.select(installation.c.master_id), sa.select(matters.c.master_id))
    return set(filter(None, connection.scalars(query)))
