"""The one layer through which everything that comes from a document is written."""

import hashlib
import hmac
import os
from typing import Protocol

from veridict.store.errors import BrokenSeal

KEY_BYTES = 32
_NONCE_BYTES = 12
_AES_256_GCM = b"\x01"
"""The first byte of a sealed value names its scheme, so that another can follow."""


class Seal(Protocol):
    """`place` says where a value is kept. A sealed value that is moved elsewhere will not open."""

    def seal(self, value: bytes, place: str) -> bytes: ...

    def open(self, sealed: bytes, place: str) -> bytes: ...

    def tag(self, value: bytes) -> str:
        """64 hex digits that stand for the value. Without the key, a guess cannot be checked."""


class PlainSeal:
    """For a workspace on the user's own disk, beside the documents themselves."""

    def seal(self, value: bytes, place: str) -> bytes:
        return value

    def open(self, sealed: bytes, place: str) -> bytes:
        return sealed

    def tag(self, value: bytes) -> str:
        return hashlib.sha256(value).hexdigest()


class KeySeal:
    """AES-256-GCM, with a random nonce for each value."""

    def __init__(self, key: bytes) -> None:
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        if len(key) != KEY_BYTES:
            raise ValueError(f"A key has {KEY_BYTES} bytes, not {len(key)}.")
        self._cipher = AESGCM(key)
        self._tag_key = hmac.digest(key, b"tag", "sha256")

    def tag(self, value: bytes) -> str:
        return hmac.digest(self._tag_key, value, "sha256").hex()

    def seal(self, value: bytes, place: str) -> bytes:
        nonce = os.urandom(_NONCE_BYTES)
        return _AES_256_GCM + nonce + self._cipher.encrypt(nonce, value, place.encode())

    def open(self, sealed: bytes, place: str) -> bytes:
        from cryptography.exceptions import InvalidTag

        scheme, nonce, body = sealed[:1], sealed[1 : 1 + _NONCE_BYTES], sealed[1 + _NONCE_BYTES :]
        try:
            if scheme != _AES_256_GCM:
                raise InvalidTag
            return self._cipher.decrypt(nonce, body, place.encode())
        except (InvalidTag, ValueError):
            raise BrokenSeal(
                f"Cannot open {place}: the key is wrong, or the stored data was altered."
            ) from None
