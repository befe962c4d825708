"""What language models made of each document, kept beside the built-in results.

A row goes with its document's row, so it never outlives the analysis that it started from.
"""

import hashlib
from dataclasses import asdict
from typing import Any

import sqlalchemy as sa

from veridict.store import shapes
from veridict.store.records import Heard, Origin, Stamp
from veridict.store.seal import Seal
from veridict.store.tables import hearings


class Hearings:
    def __init__(self, matter_id: str, engine: sa.Engine, seal: Seal) -> None:
        self._matter_id = matter_id
        self._engine = engine
        self._seal = seal
        self._ours = hearings.c.matter_id == matter_id

    def save(self, document_id: str, origin: Origin, heard: Heard, packed_clauses: bytes) -> None:
        parts = {"cells": shapes.HEARD.pack(heard), "clauses": packed_clauses}
        row = {
            "matter_id": self._matter_id,
            "document_id": document_id,
            **asdict(origin),
            "digest": hashlib.sha256(b"".join(parts.values())).hexdigest(),
            **{
                f"sealed_{kind}": self._seal.seal(value, self._place(document_id, kind))
                for kind, value in parts.items()
            },
        }
        with self._engine.begin() as connection:
            connection.execute(hearings.delete().where(self._of(document_id)))
            connection.execute(hearings.insert(), row)

    def drop(self) -> None:
        """Go back to the built-in results. The ledger keeps the replies."""
        with self._engine.begin() as connection:
            connection.execute(hearings.delete().where(self._ours))

    def stamps(self) -> dict[str, Stamp]:
        return self._stamps(self._ours)

    def stamp(self, document_id: str) -> Stamp | None:
        return self._stamps(self._of(document_id)).get(document_id)

    def _stamps(self, which: sa.ColumnElement[bool]) -> dict[str, Stamp]:
        columns = hearings.c["document_id", "panel", "library", "complete", "digest"]
        query = sa.select(*columns).where(which).order_by(hearings.c.document_id)
        with self._engine.connect() as connection:
            return {
                row.document_id: Stamp(Origin(row.panel, row.library, row.complete), row.digest)
                for row in connection.execute(query)
            }

    def heard(self, document_id: str) -> Heard | None:
        packed = self._open(document_id, "cells")
        return shapes.HEARD.unpack(packed) if packed else None

    def packed_clauses(self, document_id: str) -> bytes | None:
        return self._open(document_id, "clauses")

    def _open(self, document_id: str, kind: str) -> bytes | None:
        query = sa.select(hearings.c[f"sealed_{kind}"]).where(self._of(document_id))
        with self._engine.connect() as connection:
            sealed: Any = connection.scalar(query)
        return None if sealed is None else self._seal.open(sealed, self._place(document_id, kind))

    def _of(self, document_id: str) -> sa.ColumnElement[bool]:
        return self._ours & (hearings.c.document_id == document_id)

    def _place(self, document_id: str, kind: str) -> str:
        return f"{self._matter_id}/{document_id}/heard/{kind}"
