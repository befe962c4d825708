"""What each analysis was asked to do, where that is more than to review the whole room."""

import sqlalchemy as sa

from veridict.store.inserts import Inserts
from veridict.store.seal import Seal
from veridict.store.tables import matter_column, metadata

orders = sa.Table(
    "orders",
    metadata,
    matter_column(),
    # No foreign key: the order is stored first, so that no job can start without it.
    sa.Column("job_id", sa.String(32), nullable=False),
    sa.Column("sealed", sa.LargeBinary, nullable=False),
    sa.PrimaryKeyConstraint("matter_id", "job_id"),
)


class Orders:
    def __init__(self, matter_id: str, engine: sa.Engine, seal: Seal) -> None:
        self._matter_id = matter_id
        self._engine = engine
        self._seal = seal

    def add(self, inserts: Inserts, job_id: str, packed: bytes) -> None:
        sealed = self._seal.seal(packed, self._place(job_id))
        row = {"matter_id": self._matter_id, "job_id": job_id, "sealed": sealed}
        inserts.add(orders, row)

    def get(self, job_id: str) -> bytes | None:
        with self._engine.connect() as connection:
            sealed = connection.scalar(sa.select(orders.c.sealed).where(self._is(job_id)))
        return None if sealed is None else self._seal.open(sealed, self._place(job_id))

    def delete(self, job_id: str) -> None:
        with self._engine.begin() as connection:
            connection.execute(orders.delete().where(self._is(job_id)))

    def _is(self, job_id: str) -> sa.ColumnElement[bool]:
        return (orders.c.matter_id == self._matter_id) & (orders.c.job_id == job_id)

    def _place(self, job_id: str) -> str:
        return f"{self._matter_id}/orders/{job_id}"
