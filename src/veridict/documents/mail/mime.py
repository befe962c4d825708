"""Reads MIME: emails, and web pages saved as one file."""

import base64
import email
import mimetypes
from collections.abc import Iterator
from email.errors import CloseBoundaryNotFoundDefect, MessageError
from email.header import decode_header
from email.message import Message
from functools import partial
from typing import cast

from veridict.documents.encoding import decode
from veridict.documents.errors import Unreadable
from veridict.documents.mail.logos import is_logo, may_be_logo
from veridict.documents.mail.model import HEADERS, Attachment, Mail

_SIGNATURES = ("pkcs7-signature", "pgp-signature")
_ENCRYPTED = ("application/pkcs7-mime", "application/x-pkcs7-mime", "multipart/encrypted")
_DAMAGED = "The email is damaged or cut short. Ask for a new copy."


def parse_eml(data: bytes) -> Mail:
    try:
        return _mail(email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip()))
    except (MessageError, RecursionError, ValueError):
        raise Unreadable(_DAMAGED) from None


def _mail(message: Message) -> Mail:
    if message.get_content_type() in _ENCRYPTED:
        raise Unreadable("The email is encrypted. Ask for an unlocked copy.")
    bodies: dict[str, list[str]] = {"text/plain": [], "text/html": []}
    attachments = []
    parts = list(_leaves(message))
    cut_short = any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in message.defects)
    for part in parts:
        kind = part.get_content_type()
        attached = part.get_filename() or part.get_content_disposition() == "attachment"
        if kind in bodies and not attached:
            bodies[kind].append(decode(_content(part), part.get_content_charset()))
        elif not (cut_short and part is parts[-1]):
            attachments.append(_attachment(part))
    if cut_short:  # What came after the cut is unknown, and may have been the contract.
        name = _header_text(parts[-1].get_filename() or "missing part")
        attachments.append(Attachment(name, _refuse_damaged))
    raw_headers = {name.lower(): value for name, value in message.raw_items()}
    return Mail(
        tuple((name, _header_text(raw_headers.get(name.lower(), ""))) for name in HEADERS),
        "\n\n".join(bodies["text/plain"]),
        "".join(bodies["text/html"]),
        tuple(attachments),
    )


def _leaves(part: Message) -> Iterator[Message]:
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        for child in cast(list[Message], part.get_payload()):
            yield from _leaves(child)
    else:
        yield part


def _attachment(part: Message) -> Attachment:
    kind = part.get_content_type()
    name = _header_text(part.get_filename() or "")
    if kind in ("message/rfc822", "message/global") and part.is_multipart():
        return Attachment(name or "forwarded message.eml", partial(_forwarded, part))
    name = name or "attachment" + (mimetypes.MimeTypes().guess_extension(kind) or "")
    inline = "Content-ID" in part or part.get_content_disposition() == "inline"
    size = len(part.get_payload()) * 3 // 4
    logo = may_be_logo(name, size, inline) and is_logo(_content(part))
    return Attachment(name, partial(_content, part), logo or kind.endswith(_SIGNATURES))


def _forwarded(part: Message) -> Mail | bytes:
    inner = cast(Message, part.get_payload(0))
    try:
        if str(part.get("Content-Transfer-Encoding")).lower() == "base64":  # Forbidden, but done.
            return base64.b64decode(_content(inner))
        return _mail(inner)
    except (MessageError, RecursionError, ValueError):
        raise Unreadable(_DAMAGED) from None


def _refuse_damaged() -> bytes:
    raise Unreadable(_DAMAGED)


def _content(part: Message) -> bytes:
    return cast(bytes | None, part.get_payload(decode=True)) or b""


def _header_text(value: str) -> str:
    """A header with its encoded words decoded, also where a program sent raw bytes instead."""
    text = decode(value.encode("utf-8", "surrogateescape"))
    try:
        words = decode_header(text)
    except MessageError:
        return text
    return "".join(word if isinstance(word, str) else decode(word, label) for word, label in words)
