"""The clause stream: every file through the pool, in order, with nothing stored."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from veridict.documents.errors import ReadError
from veridict.documents.limits import MEGABYTE, Limits
from veridict.documents.room import Entry, walk
from veridict.errors import NothingToRead, UnreadFileWarning
from veridict.jobs.inputs import StrPath, existing_paths, worker_count
from veridict.jobs.pool import Pool
from veridict.jobs.process import TaskFailed
from veridict.jobs.retries import describe_failure, run_skipping_bad_pages
from veridict.jobs.tasks import ClauseLines, Source, split_into_clauses

# How far work may run ahead of output: enough that one long file does not idle the other cores.
_FILES_AHEAD_A_WORKER = 8
_BYTES_AHEAD = 256 * MEGABYTE
_DEFAULT_LIMITS = Limits()


class _Started(NamedTuple):
    path: str
    size: int
    lines: Future[ClauseLines]


def stream_clauses(
    paths: StrPath | Iterable[StrPath],
    on_unread: Callable[[UnreadFileWarning], None],
    *,
    workers: int | None = None,
    limits: Limits = _DEFAULT_LIMITS,
) -> Generator[bytes, None, None]:
    """Each file's clauses as NDJSON. A wrong call raises now, not at the first file."""
    entries = walk(existing_paths(paths), limits)
    return _stream(entries, on_unread, worker_count(workers), limits, gradual=workers is None)


def _stream(
    entries: Iterable[Entry],
    on_unread: Callable[[UnreadFileWarning], None],
    workers: int,
    limits: Limits,
    *,
    gradual: bool,
) -> Generator[bytes, None, None]:
    any_clauses = False
    # The pool closes first, which ends every thread's wait at once.
    with (
        ThreadPoolExecutor(workers, "veridict-clauses") as threads,
        Pool(workers, gradual=gradual) as pool,
    ):
        started = (
            _Started(
                entry.path, len(entry.data or b""), threads.submit(_split, pool, entry, limits)
            )
            for entry in entries
            if not entry.container
        )
        for file in _running_ahead(started, workers * _FILES_AHEAD_A_WORKER):
            lines = file.lines.result()
            for gap in lines.gaps:
                on_unread(UnreadFileWarning(file.path, gap))
            if lines.ndjson:
                any_clauses = True
                yield lines.ndjson
    if not any_clauses:
        raise NothingToRead("No file could be read.")


def _running_ahead(files: Iterator[_Started], most: int) -> Iterator[_Started]:
    waiting: deque[_Started] = deque()
    for file in files:
        waiting.append(file)
        while waiting and (
            waiting[0].lines.done()
            or len(waiting) >= most
            or sum(ahead.size for ahead in waiting) > _BYTES_AHEAD
        ):
            yield waiting.popleft()
    while waiting:
        yield waiting.popleft()


def _split(pool: Pool, entry: Entry, limits: Limits) -> ClauseLines:
    if entry.data is None:
        return ClauseLines(b"", (str(entry.error),))
    try:
        source = Source(entry.data, entry.path, limits)
        lines, _ = run_skipping_bad_pages(pool, split_into_clauses, source)
    except TaskFailed as failure:
        return ClauseLines(b"", (describe_failure("Reading", failure),))
    return ClauseLines(b"", (str(lines),)) if isinstance(lines, ReadError) else lines
