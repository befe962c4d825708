"""Reads zip members into memory, one at a time and within limits. Nothing is written to disk."""

import io
import lzma
import struct
import zlib
from dataclasses import dataclass
from typing import IO
from zipfile import ZIP_BZIP2, ZIP_LZMA, BadZipFile, ZipFile, ZipInfo

from veridict.documents.errors import Unreadable, Unsupported
from veridict.documents.limits import MEGABYTE, Limits

DAMAGED = "The file is damaged or cut short. Ask for a new copy."

_DAMAGE = (
    BadZipFile,
    EOFError,
    OSError,
    ValueError,
    OverflowError,
    struct.error,
    zlib.error,
    lzma.LZMAError,
)
_ENCRYPTED = 0x1
_UTF8_NAME = 0x800
_UNICODE_PATH_FIELD = 0x7075
_UNIX = 3
_WESTERN_LETTERS = frozenset("àáâãäåæçèéêëíîïñóôõöøúûüßÉÄÖÜÅØ§’–—")
# A small file may pack tightly without being a bomb: a blank scanned page does.
_HARMLESS_BYTES = 32 * MEGABYTE
# zipfile unpacks these methods with no bound on the output, so they get a little input at a time.
_SIP_BYTES = {ZIP_BZIP2: 64, ZIP_LZMA: 4096}
_BOMB = (
    "so it was not unpacked. If it is genuine, unpack it yourself and add the files to the room."
)


@dataclass(slots=True)
class Allowance:
    """What one archive, with all those nested in it, may still unpack to."""

    limits: Limits
    members_left: int
    bytes_left: int

    @classmethod
    def for_archive(cls, size: int, limits: Limits) -> "Allowance":
        in_proportion = max(size * limits.archive_ratio, 2 * _HARMLESS_BYTES)
        return cls(limits, limits.archive_members, min(limits.archive_bytes, in_proportion))

    def take_members(self, count: int) -> None:
        if count > self.members_left:
            limit = self.limits.archive_members
            raise Unreadable(f"The archive holds more than the limit of {limit:,} files, {_BOMB}")
        self.members_left -= count

    def take_bytes(self, member: ZipInfo) -> None:
        check_size(member.file_size, self.limits)
        in_proportion = max(member.compress_size * self.limits.archive_ratio, _HARMLESS_BYTES)
        if member.file_size > min(in_proportion, self.bytes_left):
            raise Unreadable(f"The file expands past the limit for an archive, {_BOMB}")
        self.bytes_left -= member.file_size


def check_size(size: int, limits: Limits) -> None:
    if size > limits.file_bytes:
        raise Unreadable(
            f"The file is larger than the limit of {limits.file_bytes / MEGABYTE:,.4g} MB. "
            "Split it, or ask for a smaller copy."
        )


def open_zip(source: IO[bytes]) -> ZipFile:
    try:
        return ZipFile(source)
    except (*_DAMAGE, NotImplementedError):
        raise Unreadable(DAMAGED) from None


def read_member(archive: ZipFile, member: ZipInfo, allowance: Allowance) -> bytes:
    if member.flag_bits & _ENCRYPTED:
        raise Unreadable("The file is in a password-protected zip. Ask for an unlocked copy.")
    allowance.take_bytes(member)
    sip = _SIP_BYTES.get(member.compress_type, MEGABYTE)
    content = io.BytesIO()
    try:
        with archive.open(member) as stream:
            stream.MIN_READ_SIZE = sip  # type: ignore[attr-defined]
            while chunk := stream.read(sip):
                content.write(chunk)
    except NotImplementedError:
        raise Unsupported(
            "The zip uses a kind of compression that Veridict does not read. "
            "Unpack it yourself and add the files to the room."
        ) from None
    except _DAMAGE:
        raise Unreadable("The file is damaged inside its archive. Ask for a new copy.") from None
    return content.getvalue()


def member_name(member: ZipInfo) -> str:
    """The name as its author saw it. Older zips do not say which encoding they use."""
    if member.flag_bits & _UTF8_NAME or not (raw := _raw_name(member)):
        return member.filename
    try:
        return (_unicode_path(member.extra) or raw).decode("utf-8")
    except UnicodeDecodeError:
        # Windows writes its DOS code page; some tools write the Windows one.
        names = (raw.decode(encoding, "replace") for encoding in ("cp850", "cp1252"))
        return max(names, key=lambda name: sum(letter in _WESTERN_LETTERS for letter in name))


def _raw_name(member: ZipInfo) -> bytes:
    return member.orig_filename.encode("cp437", "replace")


def _unicode_path(extra: bytes) -> bytes | None:
    """The UTF-8 name that WinZip and Info-ZIP add beside the legacy one."""
    offset = 0
    while offset + 4 <= len(extra):
        kind, size = struct.unpack_from("<HH", extra, offset)
        if kind == _UNICODE_PATH_FIELD:
            return extra[offset + 9 : offset + 4 + size]  # After a version and a checksum.
        offset += 4 + size
    return None


def is_link(member: ZipInfo) -> bool:
    return member.create_system == _UNIX and member.external_attr >> 28 == 0xA
