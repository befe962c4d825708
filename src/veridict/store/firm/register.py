"""The register of matters: what each is called, and how long it is kept."""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from veridict.store.firm.moments import Moment, now
from veridict.store.matter import Matter
from veridict.store.tables import matter_column, metadata

register = sa.Table(
    "register",
    metadata,
    matter_column(),
    sa.Column("sealed_name", sa.LargeBinary, nullable=False),
    sa.Column("retention_days", sa.Integer, nullable=False),
    sa.Column("legal_hold", sa.Boolean, nullable=False),
    sa.Column("created_at", Moment, nullable=False),
    sa.PrimaryKeyConstraint("matter_id"),
)


@dataclass(frozen=True, slots=True)
class Registration:
    matter_id: str
    name: str
    retention_days: int
    legal_hold: bool
    created_at: datetime


class Register:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def add(self, matter: Matter, name: str, retention_days: int) -> None:
        row = register.insert().values(
            matter_id=matter.id,
            sealed_name=matter.sealer.seal(name.encode(), f"{matter.id}/name"),
            retention_days=retention_days,
            legal_hold=False,
            created_at=now(),
        )
        with self._engine.begin() as connection:
            connection.execute(row)

    def get(self, matter: Matter) -> Registration | None:
        query = register.select().where(register.c.matter_id == matter.id)
        with self._engine.connect() as connection:
            if (row := connection.execute(query).first()) is None:
                return None
        name = matter.sealer.open(row.sealed_name, f"{matter.id}/name").decode()
        return Registration(matter.id, name, row.retention_days, row.legal_hold, row.created_at)
