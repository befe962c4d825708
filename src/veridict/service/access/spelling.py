"""What a caller's words must look like before they reach a table."""

import re
import unicodedata

from veridict.errors import InputError
from veridict.store.firm.users import EMAIL_LENGTH, NAME_LENGTH

_ID = re.compile(r"[0-9a-f]{32}")
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")
_UNSEEN = dict.fromkeys((0xFEFF, *range(0x202A, 0x202F), *range(0x2066, 0x206A)))
"""A byte order mark, and the marks that would turn the words around a name back to front."""


def is_id(text: str) -> bool:
    """Anything else names nothing, and may hold a NUL, which PostgreSQL would raise on."""
    return bool(_ID.fullmatch(text))


def one_line(text: str, length: int) -> str:
    """Without control characters, lone surrogates or marks of direction."""
    text = text[:length].translate(_UNSEEN)
    kept = (" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in text)
    return " ".join("".join(kept).split())


def checked_name(text: str, what: str) -> str:
    if len(text) > NAME_LENGTH or not (name := one_line(text, NAME_LENGTH)):
        raise InputError(f"Give a {what} of 1 to {NAME_LENGTH} characters.")
    return name


def email_in(text: str) -> str | None:
    # The Kelvin sign is "k" in lower case, and must not pass for a colleague's address.
    email = "".join(each.lower() if each.isascii() else each for each in text.strip())
    fits = len(email) <= EMAIL_LENGTH and email.isprintable()
    return email if fits and _EMAIL.fullmatch(email) else None
