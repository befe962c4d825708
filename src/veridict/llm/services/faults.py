"""What an HTTP error means: wait and try again, ask otherwise, give up the draw, or stop."""

import math
import re
import time
from collections.abc import Collection, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime

from veridict.llm.ledger import Failure
from veridict.llm.services.wire import Fault

_SIGNS = (
    (Failure.NO_CREDIT, r"insufficient_quota|billing_error|credit balance is too low"),
    (Failure.BAD_KEY, r"invalid_api_key|authentication_error"),
    (
        Failure.UNKNOWN_MODEL,
        r"model_not_found|invalid.model|model \S+ (?:not found|does not exist)|not_found.*model: ",
    ),
    (
        Failure.PROMPT_TOO_LONG,
        r"context.(?:length|size|window)|maximum context|prompt is too long|request too large",
    ),
)
_STATUSES = {
    401: Failure.BAD_KEY,
    402: Failure.NO_CREDIT,
    403: Failure.BAD_KEY,
    404: Failure.UNKNOWN_MODEL,
    408: Failure.SERVER_ERROR,
    409: Failure.SERVER_ERROR,
    413: Failure.PROMPT_TOO_LONG,
    429: Failure.RATE_LIMITED,
}
_PASSING = (Failure.SERVER_ERROR, Failure.RATE_LIMITED)
_PARAMETERS = r"response_format|output_config|max_tokens|max_completion_tokens|temperature"
_READ = 2000


def fault_of(
    status: int, headers: Mapping[str, str], body: str, optional: Collection[str] = ()
) -> Fault:
    """`optional` are the parameters sent that the request could do without."""
    body = body[:_READ].lower()
    failure = _failure(status, body)
    cause = f"HTTP {status}"
    if failure is Failure.BAD_REQUEST:
        named = re.findall(_PARAMETERS, body)
        if refused := next((name for name in named if name in optional), None):
            return Fault(Failure.RENEGOTIATED, cause, parameter=refused, unbilled=True)
        if named:
            cause += f", about {named[0]}"
        elif status < 400:
            cause += ", a redirect, which is never followed"
    retry = failure in _PASSING and headers.get("x-should-retry") != "false"
    # A gateway that gave up waiting says nothing of what the service behind it did.
    unbilled = status not in (408, 502, 504, 524)
    return Fault(failure, cause, retry, retry_after(headers), unbilled=unbilled)


def fault_of_look_up(status: int, body: str) -> Fault | None:
    """A server may lack the route, and a key may have the right to ask but not to look."""
    body = body[:_READ].lower()
    if status == 401 and "scope" not in body:
        return Fault(Failure.BAD_KEY, "HTTP 401")
    if status == 404 and _signalled(body) is Failure.UNKNOWN_MODEL:
        return Fault(Failure.UNKNOWN_MODEL, "HTTP 404")
    return None


def retry_after(headers: Mapping[str, str]) -> float | None:
    """In seconds, from a number of milliseconds, a number of seconds or a date."""
    for name, in_a_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            if 0 <= (seconds := float(headers[name]) / in_a_second) < math.inf:
                return seconds
    with suppress(KeyError, ValueError, OverflowError):
        return max(parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time(), 0)
    return None


def _failure(status: int, body: str) -> Failure:
    if status >= 500:
        return Failure.SERVER_ERROR
    return _signalled(body) or _STATUSES.get(status, Failure.BAD_REQUEST)


def _signalled(body: str) -> Failure | None:
    return next((failure for failure, sign in _SIGNS if re.search(sign, body)), None)
