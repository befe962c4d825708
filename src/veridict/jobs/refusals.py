"""What a reader's refusal means for a file's status, and for trying it again."""

from veridict.documents.errors import NotADocument, ReadError, Unsupported
from veridict.results.documents import Status

_STATUSES = ((NotADocument, Status.NOT_CONTRACT), (Unsupported, Status.UNSUPPORTED))


def status_of(error: ReadError) -> Status:
    matches = (status for kind, status in _STATUSES if isinstance(error, kind))
    return next(matches, Status.UNREADABLE)
