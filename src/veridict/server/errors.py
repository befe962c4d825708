"""The one shape of an error."""

import re
import traceback
from collections.abc import Mapping
from http import HTTPStatus

import sqlalchemy as sa
import structlog
from fastapi import FastAPI, Response
from fastapi.exceptions import RequestValidationError, WebSocketRequestValidationError
from fastapi.requests import HTTPConnection
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from veridict.errors import InputError
from veridict.server.origins import is_navigation
from veridict.service.refusals import NotSignedIn, Refusal, Unavailable
from veridict.store.errors import Unreachable

OUTAGES = (Unreachable, sa.exc.OperationalError, sa.exc.InterfaceError, sa.exc.TimeoutError)
"""The database or the bucket is down, full or overloaded. The same request may do better later."""

_FOR_PROGRAMS = re.compile(r"/api/v1(/|$)|/(healthz|readyz|metrics|openapi\.json)$")
_MAX_CHARACTERS = 2000
_MAX_MISTAKES = 10
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")
_NOT_JSON = "body: it is not JSON in UTF-8"
_WORDING = {
    404: "There is no such route. /openapi.json lists them.",
    405: "This route does not take that method.",
}

_log = structlog.get_logger(__name__)


def current_request_id() -> str:
    return str(structlog.contextvars.get_contextvars().get("request_id", ""))


class Fault(BaseModel):
    model_config = ConfigDict(json_schema_serialization_defaults_required=True)

    code: str = Field(description="For programs, such as `not_found`. It does not change.")
    message: str = Field(description="For people: what is wrong, and what to do.")
    request_id: str = Field(
        default_factory=current_request_id,
        description="Also in `X-Request-ID` and in the server's log.",
    )


class ErrorBody(BaseModel):
    error: Fault


def error_response(
    status: int, code: str, message: str, headers: Mapping[str, str] | None = None
) -> JSONResponse:
    message = _UNWRITABLE.sub("?", message[:_MAX_CHARACTERS])  # It may repeat what was sent.
    body = ErrorBody(error=Fault(code=code, message=message))
    return JSONResponse(body.model_dump(), status, headers)


def explain_errors(app: FastAPI) -> None:
    """Whatever is not named here is a 500, which `envelope` answers."""
    app.state.error_page = None  # Unless the web app is installed.
    foreseen = (
        *(Refusal, InputError, HTTPException, ClientDisconnect),
        *(RequestValidationError, WebSocketRequestValidationError, *OUTAGES),
    )
    for kind in foreseen:
        app.add_exception_handler(kind, _handle)


async def _handle(connection: HTTPConnection, error: Exception) -> Response:
    return answer_to(connection, error)


def answer_to(connection: HTTPConnection, error: Exception) -> Response:
    """A page for a browser that went to one, and JSON for all others."""
    response: Response = response_to(error)
    error_page = connection.app.state.error_page
    if (
        error_page
        and is_navigation(connection)
        and not _FOR_PROGRAMS.match(connection.scope["path"])
    ):
        response = error_page(connection, error, response)
    return response


def response_to(error: Exception) -> JSONResponse:
    match error:
        case Refusal():
            headers = {"WWW-Authenticate": "Bearer"} if isinstance(error, NotSignedIn) else {}
            if error.retry_after is not None:
                headers["Retry-After"] = str(error.retry_after)
            return error_response(error.status, error.code, str(error), headers)
        case InputError():
            return error_response(422, "invalid", str(error))
        case RequestValidationError() | WebSocketRequestValidationError():
            lines = map(_mistake, error.errors()[:_MAX_MISTAKES])
            return error_response(422, "invalid", "\n".join(lines))
        case ClientDisconnect():
            return error_response(400, "bad_request", "The request was cut short.")
        # FastAPI wraps whatever goes wrong while it reads a body.
        case HTTPException(status_code=400, __cause__=Exception() as cause):
            unparsed = _raised_in(cause) == "json"
            return error_response(422, "invalid", _NOT_JSON) if unparsed else response_to(cause)
        case HTTPException(status_code=status):
            message = _WORDING.get(status, error.detail)
            return error_response(status, HTTPStatus(status).name.lower(), message, error.headers)
    if isinstance(error, OUTAGES):
        _log.error("storage_unavailable", exc_info=error)
        message = "The server cannot reach its storage. Try again shortly."
        return response_to(Unavailable(message, retry_after=5))
    _log.error("request_failed", exc_info=error)
    message = "Veridict met an internal error. Its operator can find it by the request id."
    return error_response(500, "internal", message)


def _raised_in(error: Exception) -> str:
    """The package. Beside its own error, `json` raises several built-in ones."""
    *_, (frame, _line) = traceback.walk_tb(error.__traceback__)
    return str(frame.f_globals.get("__package__"))


def _mistake(mistake: Mapping[str, object]) -> str:
    if mistake["type"] == "json_invalid":
        return _NOT_JSON
    if mistake["loc"] == ("body",) and mistake["type"] in ("missing", "model_attributes_type"):
        return "body: send a JSON object, with the header `Content-Type: application/json`"
    steps = mistake["loc"] if isinstance(mistake["loc"], tuple | list) else ()
    return f"{'.'.join(map(str, steps))}: {str(mistake['msg']).removeprefix('Value error, ')}"
