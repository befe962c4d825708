"""The one shape of an error."""

from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from veridict.errors import InputError
from veridict.service.refusals import NotSignedIn, Refusal


class Fault(BaseModel):
    code: str
    message: str


class ErrorBody(BaseModel):
    error: Fault


def error_response(
    status: int, code: str, message: str, headers: Mapping[str, str] | None = None
) -> JSONResponse:
    body = ErrorBody(error=Fault(code=code, message=message))
    return JSONResponse(body.model_dump(), status, headers)


def explain_errors(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(request: Request, error: Refusal) -> JSONResponse:
        headers = {"WWW-Authenticate": "Bearer"} if isinstance(error, NotSignedIn) else {}
        if error.retry_after is not None:
            headers["Retry-After"] = str(error.retry_after)
        return error_response(error.status, error.code, str(error), headers)

    @app.exception_handler(InputError)
    async def wrong(request: Request, error: InputError) -> JSONResponse:
        return error_response(422, "invalid", str(error))

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> JSONResponse:
        lines = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
        return error_response(422, "invalid", "\n".join(lines))

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> JSONResponse:
        code = HTTPStatus(error.status_code).name.lower()
        return error_response(error.status_code, code, error.detail, error.headers)
