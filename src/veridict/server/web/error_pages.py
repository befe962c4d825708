"""What a browser is shown when the page that it went to is refused."""

from dataclasses import dataclass

from fastapi import Response
from fastapi.requests import HTTPConnection
from fastapi.responses import RedirectResponse

from veridict.errors import InputError
from veridict.server.errors import current_request_id
from veridict.server.web.rendering import render
from veridict.server.web.returning import sign_in_url
from veridict.service.refusals import NotReady, Refusal

_RETRY_SECONDS = 3


@dataclass(frozen=True, slots=True)
class Explanation:
    heading: str
    advice: str
    passes: bool = False
    """By itself, so the page tries again."""


_NOT_READY = Explanation("Not ready yet", "This page will open by itself when it is.", passes=True)
_UNCLEAR = Explanation(
    "This page cannot be shown", "The link may have been cut short or changed, or be out of date."
)
_FAULT = Explanation(
    "Something went wrong",
    "The fault is Veridict's, not yours. If it happens again, give this reference to "
    "whoever runs Veridict for you.",
)
_BY_STATUS = {
    403: Explanation(
        "You do not have access to this",
        "A matter's owners choose the roles on it, and an administrator those in the firm.",
    ),
    404: Explanation(
        "Nothing is here",
        "It may have been removed, or belong to a matter that you are not on. "
        "If a colleague sent you the link, ask them to add you.",
    ),
    429: Explanation("Too many requests", "This page will try again by itself.", passes=True),
    503: Explanation("Veridict is unavailable", "This page will try again by itself.", passes=True),
}


def error_page(connection: HTTPConnection, error: Exception, usual: Response) -> Response:
    """In place of `usual`, the answer that a program gets."""
    status = usual.status_code
    if status == 401:
        return RedirectResponse(sign_in_url(connection), 303)
    other = _FAULT if status >= 500 else _UNCLEAR
    retry_after = usual.headers.get("retry-after")
    page = render(
        "error.html",
        status,
        explanation=_NOT_READY if isinstance(error, NotReady) else _BY_STATUS.get(status, other),
        # Other errors are worded for programmers, or hold what nobody should see.
        cause=str(error) if isinstance(error, Refusal | InputError) else None,
        reference=current_request_id() if status >= 500 else None,
        # Elsewhere the matter may be the very thing that is missing.
        matter_id=connection.path_params.get("matter_id") if status == 409 else None,
        retry_seconds=retry_after or _RETRY_SECONDS,
        code=status,
    )
    if retry_after:
        page.headers["retry-after"] = retry_after
    return page
