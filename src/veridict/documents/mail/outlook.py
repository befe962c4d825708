"""Reads Outlook's .msg: an OLE file with one stream for each property of the message."""

import io
import struct
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from enum import IntEnum
from functools import partial

import olefile

from veridict.documents.encoding import decode
from veridict.documents.errors import Unreadable
from veridict.documents.mail.logos import is_logo, may_be_logo
from veridict.documents.mail.model import HEADERS, Attachment, Mail

_DAMAGED = "The Outlook message is damaged or cut short. Ask for a new copy."
_UNICODE, _BYTES_AS_TEXT, _BINARY, _EMBEDDED = 0x1F, 0x1E, 0x102, 0x0D
_FIXED_PROPERTY = struct.Struct("<2xH4xQ")
# The table of fixed-size properties starts after a header, which is longer in the outer message.
_OUTER_HEADER_BYTES, _INNER_HEADER_BYTES = 32, 24
_FILETIME_EPOCH = datetime(1601, 1, 1, tzinfo=UTC)


class _Property(IntEnum):
    SUBJECT = 0x0037
    SENT = 0x0039
    SENDER_NAME = 0x0C1A
    SENDER_ADDRESS = 0x5D01
    CC = 0x0E03
    TO = 0x0E04
    BODY = 0x1000
    RTF_BODY = 0x1009
    HTML_BODY = 0x1013
    DISPLAY_NAME = 0x3001
    ATTACHMENT = 0x3701
    SHORT_FILE_NAME = 0x3704
    FILE_NAME = 0x3707
    CONTENT_ID = 0x3712
    INTERNET_CODE_PAGE = 0x3FDE
    CODE_PAGE = 0x3FFD


class _Storage:
    """A message or an attachment: one folder of the OLE file."""

    def __init__(self, file: olefile.OleFileIO, entry: olefile.olefile.OleDirectoryEntry) -> None:
        self._file = file
        self._entries = {kid.name.lower(): kid for kid in entry.kids}

    def size(self, key: _Property) -> int | None:
        entry = self._entries.get(_name(key, _BINARY))
        return None if entry is None else int(entry.size)

    def binary(self, key: _Property) -> bytes:
        return self._read(_name(key, _BINARY))

    def text(self, key: _Property, code_page: str | None = None) -> str:
        wide = self._read(_name(key, _UNICODE)).decode("utf-16-le", "replace")
        narrow = (self._read(_name(key, _BYTES_AS_TEXT)) or self.binary(key)).rstrip(b"\0")
        return wide.rstrip("\0") or decode(narrow, code_page)

    def numbers(self, header_bytes: int) -> dict[int, int]:
        table = self._read("__properties_version1.0")[header_bytes:]
        return dict(_FIXED_PROPERTY.iter_unpack(table[: len(table) // 16 * 16]))

    def embedded_message(self) -> "_Storage | None":
        entry = self._entries.get(_name(_Property.ATTACHMENT, _EMBEDDED))
        storage = None if entry is None else _Storage(self._file, entry)
        return storage if storage and "__properties_version1.0" in storage._entries else None

    def attachments(self) -> Iterator["_Storage"]:
        for name in sorted(self._entries):
            if name.startswith("__attach_version1.0_"):
                yield _Storage(self._file, self._entries[name])

    def _read(self, name: str) -> bytes:
        if (entry := self._entries.get(name)) is None:
            return b""
        try:
            data: bytes = self._file._open(entry.isectStart, entry.size).read()
        except Exception:  # olefile reports damage with whatever error it happens to meet.
            raise Unreadable(_DAMAGED) from None
        if len(data) < entry.size:
            raise Unreadable(_DAMAGED)
        return data


def parse_msg(data: bytes) -> Mail:
    file = olefile.OleFileIO(io.BytesIO(data))
    return _mail(_Storage(file, file.root), _OUTER_HEADER_BYTES)


def _name(key: _Property, kind: int) -> str:
    return f"__substg1.0_{key:04x}{kind:04x}"


def _mail(message: _Storage, header_bytes: int) -> Mail:
    numbers = message.numbers(header_bytes)
    text = partial(message.text, code_page=_code_page(numbers.get(_Property.CODE_PAGE)))
    address = text(_Property.SENDER_ADDRESS)
    sender = text(_Property.SENDER_NAME) + (f" <{address}>" if address else "")
    sent = _date(numbers.get(_Property.SENT))
    values = (sender, text(_Property.TO), text(_Property.CC), sent, text(_Property.SUBJECT))
    markup = message.text(
        _Property.HTML_BODY, _code_page(numbers.get(_Property.INTERNET_CODE_PAGE))
    )
    plain = text(_Property.BODY)
    if not (plain.strip() or markup.strip()):
        plain = _text_of_rtf(message.binary(_Property.RTF_BODY))
    attachments = tuple(map(_attachment, message.attachments()))
    return Mail(tuple(zip(HEADERS, values, strict=True)), plain, markup, attachments)


def _attachment(storage: _Storage) -> Attachment:
    keys = (_Property.FILE_NAME, _Property.SHORT_FILE_NAME, _Property.DISPLAY_NAME)
    name = next(filter(None, map(storage.text, keys)), "")
    if message := storage.embedded_message():
        name = (name or "forwarded message").removesuffix(".msg") + ".msg"
        return Attachment(name, partial(_mail, message, _INNER_HEADER_BYTES))
    size = storage.size(_Property.ATTACHMENT)
    if size is None:
        return Attachment(name or "attachment", _refuse_link)
    load = partial(storage.binary, _Property.ATTACHMENT)
    inline = bool(storage.text(_Property.CONTENT_ID))
    return Attachment(
        name or "attachment", load, may_be_logo(name, size, inline) and is_logo(load())
    )


def _refuse_link() -> bytes:
    raise Unreadable("The email holds a link or an embedded object, not a file. Ask for the file.")


def _text_of_rtf(compressed: bytes) -> str:
    if not compressed:
        return ""
    from compressed_rtf import decompress
    from striprtf.striprtf import rtf_to_text

    try:
        rtf = decompress(compressed).decode("cp1252", "replace")
        return str(rtf_to_text(rtf, errors="replace"))  # type: ignore[no-untyped-call]
    except Exception:  # Both libraries raise plain exceptions.
        raise Unreadable(_DAMAGED) from None


def _code_page(number: int | None) -> str | None:
    return f"cp{number & 0xFFFFFFFF}" if number else None


def _date(filetime: int | None) -> str:
    try:
        sent = _FILETIME_EPOCH + timedelta(microseconds=(filetime or 0) // 10)
    except OverflowError:
        return ""
    return format_datetime(sent) if filetime else ""
