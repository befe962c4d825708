"""Signing a browser in and out. Only our own pages may, so neither route is in the schema."""

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel, Field

from veridict.server.cookies import SESSION, start_session
from veridict.server.guards import TheService, address_of
from veridict.server.origins import require_own_page
from veridict.service.access.admission import counting_strays
from veridict.service.access.sessions import end_session
from veridict.service.access.signing_in import who_has


def _from_own_page(request: Request, service: TheService) -> None:
    """Or another site could sign a lawyer in as its author, and be sent their files."""
    with counting_strays(service, address_of(request)):
        require_own_page(request)


router = APIRouter(dependencies=[Depends(_from_own_page)], include_in_schema=False)


class SignIn(BaseModel, extra="forbid"):
    key: str = Field(pattern=r"\S", max_length=4096)
    """An API key, or the token of a laptop's link."""


@router.post("/session", status_code=204)
def sign_in(request: Request, response: Response, service: TheService, body: SignIn) -> None:
    start_session(request, response, who_has(service, body.key, address_of(request)))


@router.delete("/session", status_code=204)
def sign_out(request: Request, response: Response, service: TheService) -> None:
    """Also when the session has already ended."""
    end_session(service, SESSION.read(request))
    SESSION.clear(request, response)
