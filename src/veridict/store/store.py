"""A database and its blobs, holding any number of matters."""

import os
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self
from uuid import uuid4

import sqlalchemy as sa

from veridict.store.blobs import Blobs, FolderBlobs
from veridict.store.database import empty_log, migrate, read_only_engine, sqlite_engine
from veridict.store.errors import BrokenSeal
from veridict.store.inserts import GroupCommit, Inserts, inserting
from veridict.store.keys import MasterKeys, Shares
from veridict.store.matter import Matter
from veridict.store.seal import PlainSeal, Seal
from veridict.store.tables import deletions, matters

_KEPT = matters.select().where(~sa.exists().where(deletions.c.matter_id == matters.c.id))


class Store:
    """With a master key, each new matter gets a key of its own: see `keys`."""

    def __init__(self, engine: sa.Engine, blobs: Blobs, masters: MasterKeys | None = None) -> None:
        self.engine = engine
        self.blobs = blobs
        self.masters = masters
        self.new_matters = GroupCommit(engine)
        self._shares = Shares(blobs)
        try:
            migrate(engine)
        except BaseException:
            engine.dispose()
            raise

    @classmethod
    def in_folder(cls, folder: Path, master_key: bytes | None = None) -> Self:
        masters = None if master_key is None else MasterKeys(master_key)
        return cls(*folder_parts(folder), masters)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.engine.dispose()

    def create_matter(self) -> Matter:
        with inserting(self.engine) as inserts:
            return self.new_matter(inserts)

    def new_matter(self, inserts: Inserts) -> Matter:
        """It exists once `inserts` is committed, with any rows without which it should not."""
        matter_id = uuid4().hex
        row: dict[str, object] = {"id": matter_id, "created_at": datetime.now(UTC)}
        seal: Seal = PlainSeal()
        if self.masters:
            key = self._shares.new_key(matter_id)
            wrapped = self.masters.wrap(matter_id, key)
            row.update(master_id=wrapped.master_id, wrapped_key=wrapped.key)
            seal = self._shares.open(matter_id, key)
        inserts.add(matters, row)
        return Matter(matter_id, self.engine, self.blobs, seal)

    def matter(self, matter_id: str) -> Matter | None:
        """None from the moment that its deletion begins, in every process."""
        if (row := self._row(matter_id)) is not None:
            try:
                return self._matter(row)
            except BrokenSeal:
                if self._row(matter_id) is not None:
                    raise
        self._shares.forget(matter_id)
        return None

    def matters(self) -> list[Matter]:
        with self.engine.connect() as connection:
            rows = connection.execute(_KEPT.order_by(matters.c.created_at)).all()
        return list(map(self._matter, rows))

    def only_matter(self) -> Matter:
        """A workspace is a store with one matter."""
        return next(iter(self.matters()), None) or self.create_matter()

    def destroy_key(self, matter_id: str) -> None:
        self._shares.destroy(matter_id)

    def erase(self, matter_id: str) -> None:
        """Every row and blob of the matter. It can be repeated."""
        with self.engine.begin() as connection:
            found = connection.execute(matters.delete().where(matters.c.id == matter_id)).rowcount
        self.blobs.delete(matter_id)
        if found:
            empty_log(self.engine)

    def _row(self, matter_id: str) -> Any:
        if not (matter_id.isascii() and matter_id.isalnum()):  # PostgreSQL would refuse a NUL.
            return None
        with self.engine.connect() as connection:
            return connection.execute(_KEPT.where(matters.c.id == matter_id)).first()

    def _matter(self, row: Any) -> Matter:
        return Matter(row.id, self.engine, self.blobs, self._seal(row))

    def _seal(self, row: Any) -> Seal:
        if self.masters and row.wrapped_key:
            key = self.masters.unwrap(row.id, row.master_id, row.wrapped_key)
            return self._shares.open(row.id, key)
        if row.wrapped_key:
            raise BrokenSeal("This workspace is encrypted, and no key was given.")
        if self.masters:
            # Whoever gave a key expects that nothing more is written in clear.
            raise BrokenSeal("This workspace is not encrypted, so it cannot be opened with a key.")
        return PlainSeal()


def folder_parts(folder: Path) -> tuple[sa.Engine, Blobs]:
    folder.mkdir(parents=True, exist_ok=True)
    engine = sqlite_engine if os.access(folder, os.W_OK) else read_only_engine
    return engine(folder / "store.db"), FolderBlobs(folder / "blobs")
