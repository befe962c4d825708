"""Why a request is refused. A message says what to do, and is shown only to the caller."""

from typing import ClassVar

from veridict.errors import VeridictError


class Refusal(VeridictError):
    status: ClassVar[int]
    code: ClassVar[str]

    def __init__(self, message: str, *, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class NotSignedIn(Refusal):
    status, code = 401, "unauthenticated"


class Forbidden(Refusal):
    status, code = 403, "forbidden"


class NotFound(Refusal):
    """Also for what exists behind an ethical wall, which must not be told from what does not."""

    status, code = 404, "not_found"


class Conflict(Refusal):
    status, code = 409, "conflict"


class NotReady(Refusal):
    """The work that would give this has not finished."""

    status, code = 409, "not_ready"


class TooLarge(Refusal):
    status, code = 413, "too_large"


class TooOften(Refusal):
    status, code = 429, "rate_limited"


class Unavailable(Refusal):
    status, code = 503, "unavailable"
