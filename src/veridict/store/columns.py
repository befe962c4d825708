"""A matter's own columns, and each document's shortlist for them.

A shortlist goes with its document's row, so it never outlives the text that it was cut from.
"""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from veridict.answers.columns.records import Definition, Shortlist
from veridict.store import shapes
from veridict.store.seal import Seal
from veridict.store.tables import own_columns, shortlists


class Columns:
    def __init__(self, matter_id: str, engine: sa.Engine, seal: Seal) -> None:
        self._matter_id = matter_id
        self._engine = engine
        self._seal = seal
        self._ours = own_columns.c.matter_id == matter_id

    def add(self, definition: Definition, number: int) -> bool:
        """False if another process has just taken the number."""
        sealed = self._seal.seal(shapes.COLUMN.pack(definition), self._place(number))
        row = {"matter_id": self._matter_id, "number": number, "sealed": sealed}
        try:
            with self._engine.begin() as connection:
                connection.execute(own_columns.insert(), row)
        except sa.exc.IntegrityError:
            return False
        return True

    def remove(self, number: int) -> None:
        with self._engine.begin() as connection:
            connection.execute(
                own_columns.delete().where(self._ours, own_columns.c.number == number)
            )

    def definitions(self) -> dict[int, Definition]:
        """By number, oldest first."""
        query = own_columns.select().where(self._ours).order_by(own_columns.c.number)
        return {
            row.number: shapes.COLUMN.unpack(self._seal.open(row.sealed, self._place(row.number)))
            for row in self._rows(query)
        }

    def save(self, number: int, document_id: str, recipe: str, shortlist: Shortlist) -> None:
        place = self._place(number, document_id)
        row = {
            "matter_id": self._matter_id,
            "number": number,
            "document_id": document_id,
            "recipe": recipe,
            "sealed": self._seal.seal(shapes.SHORTLIST.pack(shortlist), place),
        }
        earlier = shortlists.delete().where(
            self._of(number), shortlists.c.document_id == document_id
        )
        with self._engine.begin() as connection:
            connection.execute(earlier)
            connection.execute(shortlists.insert(), row)

    def shortlists(self, number: int, recipe: str) -> dict[str, Shortlist]:
        """By document. Those that another recipe made are left out."""
        query = shortlists.select().where(self._of(number), shortlists.c.recipe == recipe)
        return {
            row.document_id: shapes.SHORTLIST.unpack(
                self._seal.open(row.sealed, self._place(number, row.document_id))
            )
            for row in self._rows(query)
        }

    def _of(self, number: int) -> sa.ColumnElement[bool]:
        return (shortlists.c.matter_id == self._matter_id) & (shortlists.c.number == number)

    def _rows(self, query: sa.Executable) -> Sequence[Any]:
        with self._engine.connect() as connection:
            return connection.execute(query).all()

    def _place(self, number: int, document_id: str = "definition") -> str:
        return f"{self._matter_id}/columns/{number}/{document_id}"
