"""New rows that are stored together or not at all, and one commit for many callers' rows."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from threading import Lock
from typing import NamedTuple

import sqlalchemy as sa

Row = Mapping[str, object]


class Inserts:
    """A table's rows all name the same columns. Add a row after those that it refers to."""

    def __init__(self) -> None:
        self.rows: dict[sa.Table, list[Row]] = defaultdict(list)

    def add(self, table: sa.Table, *rows: Row) -> None:
        if rows:
            self.rows[table] += rows

    def commit(self, engine: sa.Engine) -> None:
        with engine.begin() as connection:
            for table, rows in self.rows.items():
                connection.execute(table.insert(), rows)


@contextmanager
def inserting(engine: sa.Engine) -> Iterator[Inserts]:
    yield (inserts := Inserts())
    inserts.commit(engine)


class _Waiting(NamedTuple):
    inserts: Inserts
    outcome: Future[None]


class GroupCommit:
    """Callers who arrive during one commit share the next, with one statement for each table.

    Only for the rows of new matters: they wait for no lock, so none holds up its group.
    """

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._thread = ThreadPoolExecutor(1, "commit")
        self._lock = Lock()
        self._waiting: list[_Waiting] = []

    def commit(self, inserts: Inserts) -> None:
        """Returns once the rows are committed."""
        waiting = _Waiting(inserts, Future())
        with self._lock:
            self._waiting.append(waiting)
        self._thread.submit(self._drain)
        waiting.outcome.result()

    def _drain(self) -> None:
        with self._lock:
            group, self._waiting = self._waiting, []
        if group:
            self._write(group)

    def _write(self, group: Sequence[_Waiting]) -> None:
        try:
            _merged([each.inserts for each in group]).commit(self._engine)
        except Exception as error:
            if len(group) > 1 and isinstance(error, sa.exc.IntegrityError | sa.exc.DataError):
                for each in group:  # One caller's bad row must not fail the others.
                    self._write([each])
            else:
                for each in group:
                    each.outcome.set_exception(error)
        else:
            for each in group:
                each.outcome.set_result(None)


def _merged(group: Sequence[Inserts]) -> Inserts:
    """Callers may have used different tables, so the order comes from the foreign keys."""
    merged = Inserts()
    for table in sa.schema.sort_tables({table: None for each in group for table in each.rows}):
        merged.add(table, *(row for each in group for row in each.rows.get(table, ())))
    return merged
