"""The paths by which a review cites the files of a room."""

import re
import unicodedata
from collections import Counter
from pathlib import PurePosixPath
from typing import IO

from veridict.documents.encoding import decode

_SEPARATOR = re.compile(r"[/\\]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_DRIVE = re.compile(r"\A[A-Za-z]:(?=[/\\])")
_SYSTEM_NAMES = frozenset({".ds_store", "thumbs.db", "ehthumbs.db", "desktop.ini", ".localized"})
_APPLE_DOUBLE = b"\x00\x05\x16\x07"
_LARGEST_LOCK_FILE = 512


class RoomPaths:
    """Hands out each path once. A second "msa.pdf" becomes "msa (2).pdf"."""

    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._copies: Counter[str] = Counter()

    def claim(self, wanted: str) -> str:
        path = wanted
        while path in self._taken:
            self._copies[wanted] += 1
            suffix = PurePosixPath(wanted).suffix
            path = f"{wanted.removesuffix(suffix)} ({self._copies[wanted] + 1}){suffix}"
        self._taken.add(path)
        return path


def relative_name(name: str) -> str:
    """A name from a disk, a zip or an email as a printable path that cannot leave its parent."""
    try:
        name = decode(name.encode("utf-8", "surrogateescape").replace(b"\0", b""))
    except UnicodeEncodeError:  # Windows allows half of a surrogate pair in a name.
        name = name.encode("utf-8", "replace").decode()
    name = unicodedata.normalize("NFC", _CONTROL.sub("", _DRIVE.sub("", name)))
    parts = [part for part in _SEPARATOR.split(name) if part not in ("", ".", "..")]
    return "/".join(parts) or "unnamed"


def is_system_file(path: str, source: IO[bytes]) -> bool:
    """Where a contract could bear the same name, the content must agree."""
    *folders, name = path.lower().split("/")
    if name in _SYSTEM_NAMES:
        return True
    source.seek(0)
    head = source.read(_LARGEST_LOCK_FILE + 1)
    small = len(head) <= _LARGEST_LOCK_FILE
    if name.startswith("._") or "__macosx" in folders:
        return head.startswith(_APPLE_DOUBLE) or small
    return name.startswith(("~$", ".~lock.")) and small
