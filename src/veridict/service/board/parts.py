"""Where a board is stored. Each part is named by its keyed digest, and never changes.

One small record, the head, names the parts in use. So a reader sees one conclusion whole, a part
that is the same in the next one is not written again, and a crash leaves the earlier board intact.
"""

from dataclasses import dataclass
from typing import TypeVar

from veridict.analysis.findings import State
from veridict.service.board.details import Detail, Setting
from veridict.service.board.rows import Row
from veridict.store.matter import Matter
from veridict.store.memos import Memo
from veridict.store.shape import Shape

T = TypeVar("T")

Checks = dict[State, dict[str, dict[str, str]]]
"""By document and provision, the audit's name for each cell that the jury settled."""


@dataclass(frozen=True, slots=True)
class Head:
    revision: str
    decisions: int
    """How many entries of the log the conclusion holds."""
    setting: str
    index: tuple[str, ...]
    """In slices, so that a decision on one family makes each server reload only one."""
    checks: str


HEAD = Memo("board/head", Shape(Head))
SETTING = Shape(Setting, compressed=True)
DETAIL = Shape(Detail, compressed=True)
SLICE = Shape(tuple[Row, ...], compressed=True)
CHECKS = Shape(Checks, compressed=True)

_FOLDER = "board/parts"
_WRITTEN = Memo("board/written", Shape(frozenset[str]))


class Superseded(Exception):
    """The part went with its conclusion, after the head was read."""


def read_part(matter: Matter, shape: Shape[T], digest: str) -> T:
    if (part := matter.memos.get(_memo(shape, digest))) is None:
        raise Superseded
    return part


class PartWriter:
    def __init__(self, matter: Matter) -> None:
        self._matter = matter
        self._earlier = matter.memos.get(_WRITTEN) or frozenset()
        self._used: set[str] = set()

    def put(self, shape: Shape[T], part: T) -> str:
        digest = self._matter.sealer.tag(shape.pack(part))[:32]
        if digest not in self._earlier and digest not in self._used:
            self._matter.memos.put(_memo(shape, digest), part)
        self._used.add(digest)
        return digest

    def publish(self, head: Head) -> None:
        memos = self._matter.memos
        memos.put(HEAD, head)
        memos.put(_WRITTEN, frozenset(self._used))
        for digest in memos.names(_FOLDER) - self._used:
            memos.delete(f"{_FOLDER}/{digest}")


def _memo(shape: Shape[T], digest: str) -> Memo[T]:
    return Memo(f"{_FOLDER}/{digest}/part", shape)
