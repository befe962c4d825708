"""Values that are derived from what is stored, and can be made again if they are lost."""

import sys
from contextlib import suppress

from veridict.store.blobs import Blobs
from veridict.store.memos import FOLDER
from veridict.store.seal import Seal


class Shelf:
    """Each value has a stamp that names what it was made from. Under any other it is not found,
    and nor is one that was cut short. A document's values are deleted with the document.
    """

    def __init__(self, matter_id: str, blobs: Blobs, seal: Seal) -> None:
        self._matter_id = matter_id
        self._blobs = blobs
        self._seal = seal

    def put(self, document_id: str | None, name: str, stamp: str, value: bytes) -> None:
        # A review may have removed the document while a question was being answered from it.
        if document_id is None or self._blobs.has(f"{self._matter_id}/{document_id}/original"):
            place = self._place(document_id, name)
            sealed = self._seal.seal(value, f"{place}@{stamp}")
            self._blobs.put(place, _label(stamp, len(sealed)) + sealed)

    def get(self, document_id: str | None, name: str, stamp: str) -> bytes | None:
        place = self._place(document_id, name)
        with suppress(FileNotFoundError):
            blob = self._blobs.get(place)
            if size := _size_under(stamp, blob, len(blob)):
                return self._seal.open(blob[-size:], f"{place}@{stamp}")
        return None

    def has(self, document_id: str | None, name: str, stamp: str) -> bool:
        longest_label = len(_label(stamp, sys.maxsize))
        with suppress(FileNotFoundError):
            start, size = self._blobs.peek(self._place(document_id, name), longest_label)
            return bool(_size_under(stamp, start, size))
        return False

    def keep_only(self, folder: str, kept: str) -> None:
        """Of the matter's own values that are named `folder/x/...`, drop all but those of one x."""
        place = self._place(None, folder)
        for name in self._blobs.children(place) - {kept}:
            self._blobs.delete(f"{place}/{name}")

    def _place(self, document_id: str | None, name: str) -> str:
        return f"{self._matter_id}/{document_id or FOLDER}/shelf/{name}"


def _label(stamp: str, size: int) -> bytes:
    return f"{stamp} {size}\n".encode()


def _size_under(stamp: str, start: bytes, blob_size: int) -> int:
    """Of the value in a blob that starts so. 0 unless the blob has the label that it should."""
    label = start[: start.find(b"\n") + 1]
    size = blob_size - len(label)
    return size if label == _label(stamp, size) else 0
