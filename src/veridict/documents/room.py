"""Walks a data room: folders, zips and emails, nested as deep as the limits allow.

Every file gets one entry, in a fixed order. A file that cannot be had gets an entry that says
why, and the walk goes on.
"""

import io
import os
import stat
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO
from zipfile import ZipFile, ZipInfo

from veridict.documents import archives
from veridict.documents.archives import Allowance, check_size
from veridict.documents.errors import NotADocument, ReadError, Spreadsheet, Unreadable, Unsupported
from veridict.documents.limits import SPREADSHEET_BYTES, Limits
from veridict.documents.mail.model import Mail
from veridict.documents.names import RoomPaths, is_system_file, relative_name
from veridict.documents.reading import parse_mail
from veridict.documents.recognition import Format, recognise

_DEFAULT_LIMITS = Limits()
_SYSTEM_FILE = "Left by the operating system or by Office, not a document."
_DECORATION = "A logo or a digital signature in an email, not a document."
_LISTED_ALREADY = "A link to a folder whose files are already listed."
CLUTTER = frozenset({_SYSTEM_FILE, _DECORATION, _LISTED_ALREADY})
"""The reasons for which a file is refused when nothing is lost by it."""


@dataclass(frozen=True, slots=True)
class Entry:
    """One file of the room. It has data, or is a container, or has an error."""

    path: str
    data: bytes | None = None
    container: bool = False
    """A zip or an email whose members follow it."""
    error: ReadError | None = None


def walk(
    paths: Sequence[Path], limits: Limits = _DEFAULT_LIMITS, exclude: Sequence[Path] = ()
) -> Iterator[Entry]:
    """The files in `paths`, leaving out the files and folders in `exclude`."""
    walker = _Walker(limits, exclude)
    for path in {os.path.realpath(path): path for path in paths}.values():
        yield from walker.given(path)


def walk_file(
    path: str, source: IO[bytes], limits: Limits = _DEFAULT_LIMITS, *, is_room: bool = False
) -> Iterator[Entry]:
    """A file that is not on a disk. If a zip `is_room`, its members' paths leave out its own."""
    return _Walker(limits, ()).opened(source, path, is_room)


def place_in_walk(path: str) -> list[tuple[bool, str]]:
    """Sorts paths as a walk of their folders would: a folder's files, then its folders."""
    *folders, name = path.split("/")
    return [*((True, folder) for folder in folders), (False, name)]


@dataclass(frozen=True, slots=True)
class _Nesting:
    depth: int
    allowance: Allowance

    def deeper(self) -> "_Nesting":
        limit = self.allowance.limits.archive_depth
        if self.depth >= limit:
            raise Unreadable(
                f"The file is nested more than {limit} archives deep. "
                "Unpack it yourself and add the files to the room."
            )
        return _Nesting(self.depth + 1, self.allowance)


class _Walker:
    def __init__(self, limits: Limits, exclude: Sequence[Path]) -> None:
        self._limits = limits
        self._excluded = {os.path.realpath(path) for path in exclude}
        self._paths = RoomPaths()
        self._folders_seen: set[str] = set()

    def given(self, location: Path) -> Iterator[Entry]:
        name = relative_name(location.name)
        if os.path.isdir(location):  # noqa: PTH112 - unlike Path.is_dir, it never raises
            yield from self._tree(location)
        else:
            yield from self._disk_file(location, name, is_room=True)

    def opened(self, source: IO[bytes], name: str, is_room: bool) -> Iterator[Entry]:
        nesting = _Nesting(0, Allowance.for_archive(source.seek(0, io.SEEK_END), self._limits))
        return self._file(name, lambda: source, nesting, is_room)

    def _tree(self, root: Path) -> Iterator[Entry]:
        """Real folders come before links to folders, so that a file keeps its real path."""
        pending, links = [(root, "")], list[tuple[Path, str]]()
        while pending or links:
            location, name = pending.pop() if pending else links.pop(0)
            try:
                children = self._children(location)
            except ReadError as error:
                yield Entry(self._paths.claim(name or relative_name(location.name)), error=error)
                continue
            folders: list[tuple[Path, str]] = []
            for child in children:
                path = f"{name}/{relative_name(child.name)}".lstrip("/")
                if not os.path.isdir(child):  # noqa: PTH112
                    yield from self._disk_file(child, path)
                else:
                    (links if child.is_symlink() else folders).append((child, path))
            pending += reversed(folders)

    def _children(self, folder: Path) -> list[Path]:
        real = os.path.realpath(folder)
        if real in self._folders_seen:
            raise NotADocument(_LISTED_ALREADY)
        self._folders_seen.add(real)
        try:
            children = [c for c in folder.iterdir() if os.path.realpath(c) not in self._excluded]
        except OSError as error:
            raise _inaccessible("folder", error) from None
        return sorted(children, key=lambda child: (relative_name(child.name), child.name))

    def _disk_file(self, location: Path, name: str, is_room: bool = False) -> Iterator[Entry]:
        try:
            status = location.stat()
            if not stat.S_ISREG(status.st_mode):  # Opening a pipe would wait for ever.
                raise Unsupported("A pipe, a socket or a device, not a file.")
            with location.open("rb") as source:
                yield from self.opened(source, name, is_room)
        except Exception as error:
            yield Entry(self._paths.claim(name), error=_refusal(error))

    def _file(
        self,
        name: str,
        load: Callable[[], IO[bytes] | Mail],
        nesting: _Nesting,
        is_room: bool = False,
    ) -> Iterator[Entry]:
        """Containers refuse before they yield anything, so a file never gets two entries."""
        try:
            content = load()
            if isinstance(content, Mail):
                yield from self._mail(name, content, nesting)
            else:
                yield from self._content(name, content, nesting, is_room)
        except Exception as error:  # No one file may end the walk, whatever its parser raises.
            yield Entry(self._paths.claim(name), error=_refusal(error))

    def _content(
        self, name: str, source: IO[bytes], nesting: _Nesting, is_room: bool
    ) -> Iterator[Entry]:
        size = source.seek(0, io.SEEK_END)
        if is_system_file(name, source):
            raise NotADocument(_SYSTEM_FILE)
        try:
            format = recognise(source, name)
        except Spreadsheet:
            if size > SPREADSHEET_BYTES:
                raise
            format = None  # Its reader refuses it in turn, by which time it has been stored.
        if format is Format.ZIP:  # Read in place: a room's zip may be larger than memory.
            yield from self._zip(None if is_room else name, source, nesting.deeper())
            return
        check_size(size, self._limits)
        source.seek(0)
        data = source.read()
        if format in (Format.EML, Format.MSG) and (mail := parse_mail(data, format)).is_container:
            yield from self._mail(name, mail, nesting)
        else:
            yield Entry(self._paths.claim(name), data)

    def _zip(self, name: str | None, source: IO[bytes], nesting: _Nesting) -> Iterator[Entry]:
        with archives.open_zip(source) as archive:
            named = ((archives.member_name(member), member) for member in archive.infolist())
            members = [(relative_name(n), m) for n, m in named if not n.endswith(("/", "\\"))]
            if not members:
                raise Unreadable("The zip is empty. Ask for a new copy.")
            nesting.allowance.take_members(len(members))
            prefix = ""
            if name is not None:
                path = self._paths.claim(name)
                prefix = f"{path}/"
                yield Entry(path, container=True)
            for member_name, member in sorted(members, key=lambda pair: pair[0]):
                load = partial(_unpack, archive, member, nesting.allowance)
                yield from self._file(prefix + member_name, load, nesting)

    def _mail(self, name: str, mail: Mail, nesting: _Nesting) -> Iterator[Entry]:
        if not mail.is_container:
            yield Entry(self._paths.claim(name), mail.body_file())
            return
        nesting = nesting.deeper()
        nesting.allowance.take_members(len(mail.attachments))
        path = self._paths.claim(name)
        yield Entry(path, container=True)
        for attachment in mail.attachments:
            member = f"{path}/{relative_name(attachment.name.replace('/', '_'))}"
            if attachment.is_decoration:
                yield Entry(self._paths.claim(member), error=NotADocument(_DECORATION))
            else:
                yield from self._file(member, partial(_detach, attachment.load), nesting)
        if mail.says_something():
            yield Entry(self._paths.claim(f"{path}/{mail.body_name}"), mail.body_file())


def _unpack(archive: ZipFile, member: ZipInfo, allowance: Allowance) -> IO[bytes]:
    if archives.is_link(member):
        raise Unsupported("A link to a file, not the file itself. Ask for the file.")
    return io.BytesIO(archives.read_member(archive, member, allowance))


def _detach(load: Callable[[], bytes | Mail]) -> IO[bytes] | Mail:
    content = load()
    return content if isinstance(content, Mail) else io.BytesIO(content)


def _refusal(error: Exception) -> ReadError:
    """Only the type of an unforeseen error is told, since its message may quote the file."""
    if isinstance(error, ReadError):
        return error.with_traceback(None)  # The frames would keep the file's bytes in memory.
    if isinstance(error, OSError):
        return _inaccessible("file", error)
    return Unreadable(f"The file could not be opened ({type(error).__name__}). Ask for a new copy.")


def _inaccessible(what: str, error: OSError) -> Unreadable:
    return Unreadable(
        f"The {what} could not be opened ({error.strerror or 'unknown cause'}). "
        "Check that it is there and that you may read it."
    )
