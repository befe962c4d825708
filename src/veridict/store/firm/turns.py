"""One process at a time, for the moment that it takes to read a memo and write it back."""

from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from veridict.store.tables import matters


@contextmanager
def taking_turn(engine: sa.Engine, matter_id: str) -> Iterator[None]:
    """The lock is the database's, and ends with its holder. Write no row while holding it."""
    unchanged = matters.update().values(created_at=matters.c.created_at)
    with engine.begin() as connection:
        connection.execute(unchanged.where(matters.c.id == matter_id))
        yield
