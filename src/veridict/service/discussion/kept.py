"""Where discussions are stored: one index of threads, and each thread's remarks apart, all sealed.

Writers take turns. A reader takes none, and opens the index only when its revision has changed.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from veridict.service.access.permits import Permit
from veridict.service.board.rows import Row
from veridict.service.board.snapshot import Board
from veridict.service.discussion.records import Index, Remark, Spot, Thread
from veridict.service.memory import remembered
from veridict.store.matter import Matter
from veridict.store.memos import Memo
from veridict.store.shape import Shape

_FOLDER = "discussion/threads"
_INDEX = Memo("discussion/index", Shape(Index, compressed=True))
_REVISION = Memo("discussion/revision", Shape(int))
_REMARKS = Shape(tuple[Remark, ...])
_MATTERS_KEPT = 8


class Threads:
    """The index at one revision."""

    def __init__(self, index: Index) -> None:
        self.revision, self.all = index.revision, index.threads
        self._by_document: defaultdict[str | None, list[Thread]] = defaultdict(list)
        for thread in index.threads:
            self._by_document[thread.document_id].append(thread)

    def in_family(self, row: Row) -> dict[Spot, list[Thread]]:
        """A spot has several if it was discussed on several of the family's documents."""
        found = defaultdict(list)
        for file in row.documents:
            for thread in self._by_document.get(file.id, ()):
                found[thread.spot].append(thread)
        return dict(found)


@dataclass(slots=True)
class _Kept:
    threads: Threads | None = None


def threads_of(permit: Permit) -> Threads:
    matter = permit.matter
    kept = remembered(permit.service, matter.id, _Kept, _MATTERS_KEPT)
    revision = matter.memos.get(_REVISION) or 0
    if (threads := kept.threads) is None or threads.revision != revision:
        kept.threads = threads = stored_threads(matter)
    return threads


def stored_threads(matter: Matter) -> Threads:
    return Threads(matter.memos.get(_INDEX) or Index())


def keep_threads(matter: Matter, before: Threads, threads: Iterable[Thread]) -> None:
    """The revision goes first: after a crash between the two, readers only open the index more."""
    index = Index(before.revision + 1, tuple(threads))
    matter.memos.put(_REVISION, index.revision)
    matter.memos.put(_INDEX, index)


def home_of(thread: Thread, board: Board) -> str | None:
    """Its family's id. None while its document is not among those reviewed."""
    concluded, document_id = board.concluded, thread.document_id
    return concluded.home_of_document(document_id) if concluded.path_of(document_id) else None


def remarks_in(matter: Matter, thread: Thread) -> tuple[Remark, ...]:
    return matter.memos.get(_remarks(thread)) or ()


def keep_remarks(matter: Matter, thread: Thread, remarks: Sequence[Remark]) -> None:
    matter.memos.put(_remarks(thread), tuple(remarks))


def ids_with_remarks(matter: Matter) -> set[str]:
    return matter.memos.names(_FOLDER)


def erase_remarks(matter: Matter, thread_id: str) -> None:
    matter.memos.delete(f"{_FOLDER}/{thread_id}")


def _remarks(thread: Thread) -> Memo[tuple[Remark, ...]]:
    return Memo(f"{_FOLDER}/{thread.id}/remarks", _REMARKS)
