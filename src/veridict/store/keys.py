"""A matter's key is sealed twice: under a share that lies among its blobs, and under the master.

A database cannot forget on demand: a deleted row lives on in dead tuples, the write-ahead log,
replicas and archives. Without the share, all of those and the master key together open nothing.
"""

import hmac
import os
import threading
import time
from collections.abc import Sequence
from typing import NamedTuple

from veridict.store.blobs import Blobs
from veridict.store.errors import BrokenSeal
from veridict.store.seal import KEY_BYTES, KeySeal

_SHARE_SECONDS = 60
_SHARES_KEPT = 1024


class Wrapped(NamedTuple):
    master_id: str
    key: bytes


class MasterKeys:
    """The first seals. Any of them opens."""

    def __init__(self, current: bytes, previous: Sequence[bytes] = ()) -> None:
        self.current_id = _id_of(current)
        self._seals = {_id_of(key): KeySeal(key) for key in (current, *previous)}

    def __contains__(self, master_id: str) -> bool:
        return master_id in self._seals

    def wrap(self, matter_id: str, key: bytes) -> Wrapped:
        return Wrapped(self.current_id, self._seals[self.current_id].seal(key, _place(matter_id)))

    def unwrap(self, matter_id: str, master_id: str | None, wrapped: bytes) -> bytes:
        if (seal := self._seals.get(master_id or self.current_id)) is None:
            raise BrokenSeal("This matter is sealed under a master key that was not given.")
        return seal.open(wrapped, _place(matter_id))


class Shares:
    """Remembers each for a minute, so that a request does not cost a trip to the bucket."""

    def __init__(self, blobs: Blobs) -> None:
        self._blobs = blobs
        self._recent: dict[str, tuple[float, bytes]] = {}
        self._lock = threading.Lock()

    def new_key(self, matter_id: str) -> bytes:
        """A new key for the matter, sealed under a new share."""
        share = os.urandom(KEY_BYTES)
        self._blobs.put(share_place(matter_id), share)
        self._remember(matter_id, share)
        return KeySeal(share).seal(os.urandom(KEY_BYTES), _place(matter_id))

    def open(self, matter_id: str, sealed_key: bytes) -> KeySeal:
        self._forget_old()
        _, share = self._recent.get(matter_id, (0, None))
        if share is None:
            try:
                share = self._blobs.get(share_place(matter_id))
            except FileNotFoundError:
                raise BrokenSeal("This matter's key has been destroyed, or is lost.") from None
            self._remember(matter_id, share)
        return KeySeal(KeySeal(share).open(sealed_key, _place(matter_id)))

    def destroy(self, matter_id: str) -> None:
        self._blobs.shred(share_place(matter_id))
        self.forget(matter_id)

    def forget(self, matter_id: str) -> None:
        with self._lock:
            self._recent.pop(matter_id, None)

    def _forget_old(self) -> None:
        with self._lock:
            while self._recent:
                oldest, (until, _) = next(iter(self._recent.items()))
                if until > time.monotonic() and len(self._recent) <= _SHARES_KEPT:
                    return
                del self._recent[oldest]

    def _remember(self, matter_id: str, share: bytes) -> None:
        with self._lock:
            self._recent.setdefault(matter_id, (time.monotonic() + _SHARE_SECONDS, share))


def share_place(matter_id: str) -> str:
    return f"{matter_id}/key-share"


def _place(matter_id: str) -> str:
    return f"{matter_id}/key"


def _id_of(master_key: bytes) -> str:
    return hmac.digest(master_key, b"veridict master key id", "sha256").hex()[:16]
