"""A matter's documents, read in the pool like any others."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path, PureWindowsPath

from veridict.documents.errors import ReadError
from veridict.documents.limits import Limits
from veridict.documents.model import FlagKind
from veridict.documents.room import walk
from veridict.drafting.bundle import Source
from veridict.drafting.records.common import Unresolved
from veridict.errors import InputError
from veridict.jobs.publishing import workspace_paths_within
from veridict.jobs.stream import read_each
from veridict.jobs.tasks import read_contract

MOST_DOCUMENTS = 500
_WORTH_TELLING = (FlagKind.UNREAD_PAGES, FlagKind.WEAK_SCAN, FlagKind.MARKUP, FlagKind.HIDDEN_TEXT)


def beside(matter_file: Path, named: str) -> Path:
    """A path of a matter file starts from its folder, and may have been typed on Windows."""
    for form in (named, PureWindowsPath(named).as_posix()):
        if (path := matter_file.parent / Path(form).expanduser()).exists():
            return path
    raise InputError(f"{matter_file}: there is no {named} in its folder.")


def read_sources(
    roots: Sequence[Path], ignored: Sequence[Path], workers: int | None
) -> tuple[list[Source], list[Unresolved]]:
    """An exact copy counts once, or a copied invoice would be claimed twice."""
    sources: dict[str, Source] = {}
    unread: list[Unresolved] = []
    entries = walk(roots, Limits(), [*ignored, *workspace_paths_within(roots)])
    with closing(read_each(entries, read_contract, workers, Limits())) as results:
        for entry, read in results:
            if len(sources) + len(unread) >= MOST_DOCUMENTS:
                raise InputError(f"A matter may list at most {MOST_DOCUMENTS} documents.")
            if isinstance(read, ReadError):
                unread.append(not_read(entry.path, str(read)))
                continue
            id = hashlib.sha256(entry.data or b"").hexdigest()
            sources.setdefault(id, Source(id, entry.path, read.document, read.outline, read.facts))
    return list(sources.values()), [*unread, *flagged(list(sources.values()))]


def not_read(path: str, why: str) -> Unresolved:
    return Unresolved(text=f"{path} was not read. {why}", blocking=True)


def flagged(sources: Sequence[Source]) -> Iterator[Unresolved]:
    for source in sources:
        for flag in source.document.flags:
            if flag.kind in _WORTH_TELLING:
                blocking = flag.kind is FlagKind.UNREAD_PAGES
                yield Unresolved(text=f"{source.path}: {flag.message}", blocking=blocking)
