"""A database and its blobs, holding any number of matters."""

import os
from datetime import UTC, datetime
from pathlib import Path
from typing import Self
from uuid import uuid4

import sqlalchemy as sa

from veridict.store.blobs import Blobs
from veridict.store.database import migrate, read_only_engine, sqlite_engine
from veridict.store.errors import BrokenSeal
from veridict.store.matter import Matter
from veridict.store.seal import KEY_BYTES, KeySeal, PlainSeal, Seal
from veridict.store.tables import matters


class Store:
    """With a master key, each new matter gets a key of its own, kept sealed under the master."""

    def __init__(self, engine: sa.Engine, blobs: Blobs, master_key: bytes | None = None) -> None:
        self.engine = engine
        self._blobs = blobs
        self._master = None if master_key is None else KeySeal(master_key)
        try:
            migrate(engine)
        except BaseException:
            engine.dispose()
            raise

    @classmethod
    def in_folder(cls, folder: Path, master_key: bytes | None = None) -> Self:
        folder.mkdir(parents=True, exist_ok=True)
        engine = sqlite_engine if os.access(folder, os.W_OK) else read_only_engine
        return cls(engine(folder / "store.db"), Blobs(folder / "blobs"), master_key)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.engine.dispose()

    def create_matter(self) -> Matter:
        matter_id = uuid4().hex
        key = os.urandom(KEY_BYTES)
        wrapped = self._master.seal(key, f"{matter_id}/key") if self._master else None
        with self.engine.begin() as connection:
            connection.execute(
                matters.insert().values(
                    id=matter_id, wrapped_key=wrapped, created_at=datetime.now(UTC)
                )
            )
        return self._matter(matter_id, wrapped)

    def matter(self, matter_id: str) -> Matter | None:
        query = sa.select(matters.c.wrapped_key).where(matters.c.id == matter_id)
        with self.engine.connect() as connection:
            row = connection.execute(query).first()
        return None if row is None else self._matter(matter_id, row.wrapped_key)

    def matters(self) -> list[Matter]:
        query = sa.select(matters.c.id, matters.c.wrapped_key).order_by(matters.c.created_at)
        with self.engine.connect() as connection:
            return [self._matter(row.id, row.wrapped_key) for row in connection.execute(query)]

    def only_matter(self) -> Matter:
        """A workspace is a store with one matter."""
        return next(iter(self.matters()), None) or self.create_matter()

    def _matter(self, matter_id: str, wrapped_key: bytes | None) -> Matter:
        return Matter(matter_id, self.engine, self._blobs, self._seal(matter_id, wrapped_key))

    def _seal(self, matter_id: str, wrapped_key: bytes | None) -> Seal:
        if self._master and wrapped_key:
            return KeySeal(self._master.open(wrapped_key, f"{matter_id}/key"))
        if wrapped_key:
            raise BrokenSeal("This workspace is encrypted, and no key was given.")
        if self._master:
            # Whoever gave a key expects that nothing more is written in clear.
            raise BrokenSeal("This workspace is not encrypted, so it cannot be opened with a key.")
        return PlainSeal()
