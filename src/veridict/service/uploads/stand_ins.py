"""What the web app sends in place of a file that it cannot upload.

The room then lists that file as unread, for every colleague and in every report.
"""

from contextlib import suppress
from typing import IO

from veridict.store.errors import BrokenSeal, Damaged
from veridict.store.firm.uploads import Upload

STAND_IN = "Veridict: this stands in for a file that could not be uploaded."
NOT_UPLOADED = (
    "It was never uploaded: it was too large, or the browser could not open it. "
    "Add it again, or add its parts and remove this entry."
)


def is_stand_in(upload: Upload, source: IO[bytes]) -> bool:
    with suppress(Damaged, BrokenSeal):  # The walk that follows lists such a file as unreadable.
        return upload.size == len(STAND_IN) and source.read() == STAND_IN.encode()
    return False
