"""What CourtListener has answered, and how often it has been asked, kept across runs."""

import hashlib
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

_MINUTE, _HOUR, _DAY = 60, 3600, 86_400
_REQUESTS = ((5, _MINUTE), (50, _HOUR), (125, _DAY))
_CITATIONS_A_MINUTE = 60
KEPT = 30 * _DAY
"""After which it is asked again: a case that was not found may have been added."""
_TABLES = (
    "answers (question TEXT PRIMARY KEY, answer TEXT, at REAL)",
    "requests (at REAL, citations INTEGER)",
    "pauses (until REAL)",
)


class Logbook:
    """Raises `OSError` or `sqlite3.Error` if its file cannot be used."""

    def __init__(self, path: Path, clock: Callable[[], float] = time.time) -> None:
        self.path = path
        self.clock = clock

    def answer(self, question: str) -> str | None:
        with self._open() as book:
            row = book.execute(
                "SELECT answer FROM answers WHERE question = ? AND at > ?",
                (_hashed(question), self.clock() - KEPT),
            ).fetchone()
        return row[0] if row else None

    def keep(self, answers: dict[str, str]) -> None:
        now = self.clock()
        with self._open() as book:
            book.execute("DELETE FROM answers WHERE at <= ?", (now - KEPT,))
            rows = [(_hashed(question), answer, now) for question, answer in answers.items()]
            book.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?, ?)", rows)

    def reserve(self, citations: int = 0) -> float:
        """Counts one request and returns 0, or else returns the seconds until one is allowed."""
        now = self.clock()
        with self._open() as book:
            book.execute("DELETE FROM requests WHERE at <= ?", (now - _DAY,))
            book.execute("DELETE FROM pauses WHERE until <= ?", (now,))
            made = book.execute("SELECT at, citations FROM requests ORDER BY at DESC").fetchall()
            free = [until for (until,) in book.execute("SELECT until FROM pauses")]
            free += [made[most - 1][0] + period for most, period in _REQUESTS if len(made) >= most]
            recent = [(at, count) for at, count in made if count and at > now - _MINUTE]
            if citations and sum(count for _, count in recent) >= _CITATIONS_A_MINUTE:
                free.append(recent[0][0] + _MINUTE)
            if (wait := max(free, default=now) - now) > 0:
                return float(wait)
            book.execute("INSERT INTO requests VALUES (?, ?)", (now, citations))
        return 0

    def pause(self, seconds: float) -> None:
        with self._open() as book:
            book.execute("INSERT INTO pauses VALUES (?)", (self.clock() + min(seconds, _DAY),))

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        """One transaction at a time, so that two runs cannot both take the last request."""
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with closing(sqlite3.connect(self.path, isolation_level=None)) as book:
            book.execute("BEGIN IMMEDIATE")
            for table in _TABLES:
                book.execute(f"CREATE TABLE IF NOT EXISTS {table}")
            yield book
            book.execute("COMMIT")


def _hashed(question: str) -> str:
    return hashlib.sha256(question.encode()).hexdigest()
