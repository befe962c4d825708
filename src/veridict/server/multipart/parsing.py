"""A form's body, fed in pieces, to its text fields and its files."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from urllib.parse import parse_qsl

from python_multipart.exceptions import FormParserError
from python_multipart.multipart import MultipartParser

from veridict.documents.encoding import decode
from veridict.documents.limits import MEGABYTE
from veridict.errors import InputError
from veridict.server.multipart.dispositions import Disposition, read_disposition
from veridict.server.multipart.spool import Spool
from veridict.service.refusals import TooLarge
from veridict.service.uploads.incoming import Incoming

FIELD_BYTES = 256 * 1024
_ALL_FIELDS_BYTES = 4 * MEGABYTE
_HEADER_BYTES = 16 * 1024
_SPARE_PARTS = 500
_ALWAYS_FILES = ("file", "files")
"""Even without a file name, as from `curl -F "file=<msa.pdf"`."""


@dataclass(frozen=True, slots=True)
class FormLimits:
    megabytes: int
    files: int

    def check_size(self, size: int) -> None:
        if size > self.megabytes * MEGABYTE:
            raise TooLarge(
                f"The request is larger than your limit of {self.megabytes:,} MB. "
                "Send fewer files at once, or ask the operator for a higher limit."
            )


class FormParser:
    """With no boundary, the body is taken for a URL-encoded form."""

    def __init__(self, boundary: bytes | None, spool: Spool, limits: FormLimits) -> None:
        self.fields: dict[str, list[str]] = defaultdict(list)
        self.files: list[Incoming] = []
        self._spool = spool
        self._limits = limits
        self._parts = self._text_bytes = 0
        self._header_name, self._header_value, self._text = bytearray(), bytearray(), bytearray()
        self._begin_part()
        self._ended = False
        self._multipart = None if boundary is None else self._parser(boundary)

    def feed(self, data: bytes, *, last: bool) -> None:
        if self._multipart is None:
            self._add_text(data)
            if last:
                self._end_urlencoded()
            return
        try:
            self._multipart.write(data)
        except FormParserError:
            # Not chained: the parser's message may quote the body.
            raise InputError(
                "The body is not valid multipart/form-data, or a file's name is too long."
            ) from None
        if last and not self._ended:
            raise InputError("The form ends before its last boundary. Send it again.")

    def _parser(self, boundary: bytes) -> MultipartParser:
        try:
            return MultipartParser(
                boundary,
                {
                    "on_part_begin": self._begin_part,
                    "on_header_field": lambda data, a, b: self._header_name.extend(data[a:b]),
                    "on_header_value": lambda data, a, b: self._header_value.extend(data[a:b]),
                    "on_header_end": self._end_header,
                    "on_part_data": lambda data, a, b: self._add(memoryview(data)[a:b]),
                    "on_part_end": self._end_part,
                    "on_end": self._end,
                },
                max_header_size=_HEADER_BYTES,
            )
        except FormParserError:
            raise InputError("The boundary in the Content-Type header is not valid.") from None

    def _begin_part(self) -> None:
        self._part = Disposition("", None)
        self._start = self._spool.size
        self._digest = hashlib.sha256()
        self._text.clear()

    def _end_header(self) -> None:
        if self._header_name.lower() == b"content-disposition":
            self._count_text(len(self._header_value))
            self._part = read_disposition(bytes(self._header_value))
        self._header_name.clear()
        self._header_value.clear()

    def _is_file(self) -> bool:
        return self._part.file_name is not None or self._part.field in _ALWAYS_FILES

    def _add(self, data: memoryview) -> None:
        if self._is_file():
            self._digest.update(data)
            self._spool.write(data)
        else:
            self._add_text(data)

    def _add_text(self, data: bytes | memoryview) -> None:
        self._text += data
        if len(self._text) > FIELD_BYTES:
            raise TooLarge(
                f"A text field is larger than the limit of {FIELD_BYTES // 1024} KB. "
                "Send documents as files, in a multipart/form-data body."
            )
        self._count_text(len(data))

    def _count_text(self, size: int) -> None:
        self._text_bytes += size
        if self._text_bytes > _ALL_FIELDS_BYTES:
            raise TooLarge(
                f"The fields and file names are larger than {_ALL_FIELDS_BYTES // MEGABYTE} MB "
                "together. Send fewer files at once."
            )

    def _end_part(self) -> None:
        span, name = range(self._start, self._spool.size), self._part.file_name or ""
        if not self._is_file():
            self.fields[self._part.field].append(decode(bytes(self._text)))
        elif span or name:  # A browser sends a part even when no file was chosen.
            opener, digest = partial(self._spool.open, span), self._digest.hexdigest()
            self.files.append(Incoming(name, len(span), digest, opener, self._part.field))
        self._parts += 1
        most = self._limits.files
        if len(self.files) > most or self._parts > 2 * most + _SPARE_PARTS:
            raise TooLarge(
                f"The request has more than the limit of {most:,} files, or too many fields. "
                "Send a zip, or fewer files at once."
            )

    def _end(self) -> None:
        self._ended = True

    def _end_urlencoded(self) -> None:
        for name, value in parse_qsl(self._text.decode(errors="replace")):
            self.fields[name.removesuffix("[]")].append(value)
