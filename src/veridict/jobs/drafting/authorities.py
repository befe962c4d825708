"""Opens the user's folders of authorities, and CourtListener if there is a token."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from veridict.documents.encoding import decode
from veridict.documents.errors import ReadError, Unreadable
from veridict.documents.limits import Limits
from veridict.documents.model import Document, FlagKind
from veridict.documents.room import CLUTTER, Entry, walk
from veridict.drafting.authorities.courtlistener import ADDRESS, CourtListener
from veridict.drafting.authorities.desk import Desk
from veridict.drafting.authorities.logbook import Logbook
from veridict.drafting.authorities.sections import AuthorityFile
from veridict.drafting.authorities.shelf import Shelf
from veridict.jobs.inputs import existing_paths
from veridict.jobs.publishing import workspace_paths_within
from veridict.jobs.stream import read_each
from veridict.jobs.tasks import read_text
from veridict.jobs.writers import Warn
from veridict.store import shapes

_LIMITS = Limits()
_PLAIN = (".txt", ".md", ".markdown")
_STAR_PAGE = re.compile(r"(?<=\s)\[?\*{1,2}\d{1,5}\]? ")
_EMPHASIS = re.compile(r"(?<!\S)\*{1,3}(?=[^\s\d*])|(?<=[^\s*])\*{1,3}(?!\w)")
_TAG = re.compile(r"</?(?:p|div|span|em|strong|sup|br)\b[^<>\n]{0,200}>")


@dataclass(frozen=True, slots=True)
class Authorities:
    shelf: Shelf
    lapses: tuple[str, ...]
    """What could not be read."""


@contextmanager
def open_desk(paths: Sequence[Path], warn: Warn) -> Iterator[Desk]:
    """What could not be read is told at the start, and what could not be asked at the end."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    service = courtlistener(Logbook(cache / "veridict" / "courtlistener.sqlite"))
    held = read_authorities(paths)
    desk = Desk(held.shelf, service, held.lapses)
    told = desk.lapses
    for lapse in told:
        warn(lapse)
    yield desk
    for lapse in desk.lapses[len(told) :]:
        warn(lapse)


def courtlistener(logbook: Logbook) -> CourtListener | None:
    if not (token := os.environ.get("COURTLISTENER_TOKEN", "").strip()):
        return None
    return CourtListener(token, logbook, os.environ.get("COURTLISTENER_URL") or ADDRESS)


def read_authorities(paths: Sequence[Path]) -> Authorities:
    files: list[AuthorityFile] = []
    lapses: list[str] = []
    for path, document in _documents(existing_paths(paths) if paths else []):
        if isinstance(document, Document):
            files.append(AuthorityFile(path, document))
            lapses += (f"{path}: {gap}" for gap in gaps_in(document))
        elif str(document) not in CLUTTER:
            lapses.append(f"{path} was not read. {document}")
    shelf = Shelf(files)
    lapses += (
        f"{path} is searched, but no citation can be checked against it. Name it by its citation."
        for path in shelf.unidentified
    )
    if paths and not files:
        lapses.append("No authority could be read in the folders given.")
    return Authorities(shelf, tuple(lapses))


def read_documents(entries: Sequence[Entry]) -> Iterator[tuple[str, Document | ReadError]]:
    with closing(read_each(entries, read_text, None, _LIMITS)) as results:
        for entry, read in results:
            yield (
                entry.path,
                read if isinstance(read, ReadError) else shapes.DOCUMENT.unpack(read.packed),
            )


def gaps_in(document: Document) -> list[str]:
    kinds = (FlagKind.UNREAD_PAGES, FlagKind.WEAK_SCAN)
    return [flag.message for flag in document.flags if flag.kind in kinds]


def _documents(roots: Sequence[Path]) -> Iterator[tuple[str, Document | ReadError]]:
    """A path starts with its folder's name, which may be what says which rules these are."""
    others = []
    for root in roots:
        folder = f"{root.resolve().name}/" if root.is_dir() else ""
        for entry in walk([root], _LIMITS, workspace_paths_within([root])):
            path = folder + entry.path
            if entry.error:
                yield path, entry.error
            elif entry.data is not None and path.lower().endswith(_PLAIN):
                yield path, _as_typed(path, entry.data)
            elif not entry.container:
                others.append(replace(entry, path=path))
    if others:
        yield from read_documents(others)


def _as_typed(path: str, data: bytes) -> Document | ReadError:
    """The readers join lines into paragraphs, but a code's lines are what mark its sections."""
    text = decode(data).replace("\r\n", "\n").replace("\r", "\n")
    if len(text) > _LIMITS.text_characters:
        return Unreadable(f"It has over {_LIMITS.text_characters:,} characters. Split it.")
    if not text.strip() or "\0" in text:
        return Unreadable("It holds no text.")
    if not path.lower().endswith(".txt"):
        text = _EMPHASIS.sub("", _TAG.sub("", text))
    return Document("text", _STAR_PAGE.sub("", text), ())
