"""The dependencies through which a route learns who is calling, and on which matter.

Each is a single blocking call, so that it costs a request one change of thread.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

from fastapi import Depends
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPBearer

from veridict.server.cookies import SESSION
from veridict.server.origins import is_from_script, is_navigation, require_own_page
from veridict.service.access import admission
from veridict.service.access.permits import JobPermit, Permit, permit_for, permit_for_job
from veridict.service.access.principals import Principal, require_admin
from veridict.service.context import Service
from veridict.store.firm.members import Role

_PRINCIPAL = "veridict.principal"


def credential_of(connection: HTTPConnection) -> str:
    """Never from the URL, which proxies log. Empty if there is none."""
    scheme, _, bearer = connection.headers.get("authorization", "").partition(" ")
    credential = bearer if scheme.lower() == "bearer" else connection.headers.get("x-api-key", "")
    with suppress(UnicodeError):  # Headers are decoded as Latin-1, whatever was sent.
        credential = credential.encode("latin-1").decode()
    return credential.strip()


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


def admit(connection: HTTPConnection, credential: str | None = None) -> Principal:
    """Blocks. A request is checked and counted once, however often this is called."""
    if _PRINCIPAL not in connection.scope:
        connection.scope[_PRINCIPAL] = _admit(connection, credential or credential_of(connection))
    principal: Principal = connection.scope[_PRINCIPAL]
    return principal


def _admit(connection: HTTPConnection, credential: str) -> Principal:
    service, address = connection.app.state.service, address_of(connection)
    token = SESSION.read(connection)
    if credential or not (token or is_from_script(connection) or is_navigation(connection)):
        return admission.admit(service, credential, address)
    with admission.counting_strays(service, address):
        if token:
            require_own_page(connection)
        # A page opens its socket again by itself, with nobody there.
        return admission.admit_session(service, token, active=connection.scope["type"] == "http")


async def _service(connection: HTTPConnection) -> Service:
    service: Service = connection.app.state.service
    return service


TheService = Annotated[Service, Depends(_service)]


class _Bearer(HTTPBearer):
    """Marks a route as secured in OpenAPI. Unlike its parent, it also serves a socket."""

    async def __call__(self, connection: HTTPConnection) -> HTTPConnection:  # type: ignore[override]
        return connection


_bearer = _Bearer(scheme_name="bearer", description="An API key, or a token of the firm's issuer.")
_Secured = Annotated[HTTPConnection, Depends(_bearer)]


def _caller(connection: _Secured) -> Principal:
    return admit(connection)


def _administrator(connection: _Secured) -> Principal:
    require_admin(principal := admit(connection))
    return principal


def _on_matter(needed: Role) -> Callable[..., Permit]:
    def check(matter_id: str, service: TheService, connection: _Secured) -> Permit:
        return permit_for(service, admit(connection), matter_id, needed)

    return check


def _on_analysis(needed: Role) -> Callable[..., JobPermit]:
    def check(analysis_id: str, service: TheService, connection: _Secured) -> JobPermit:
        return permit_for_job(service, admit(connection), analysis_id, needed)

    return check


Caller = Annotated[Principal, Depends(_caller)]
Administering = Annotated[Principal, Depends(_administrator)]
Viewing = Annotated[Permit, Depends(_on_matter(Role.VIEWER))]
Reviewing = Annotated[Permit, Depends(_on_matter(Role.REVIEWER))]
Owning = Annotated[Permit, Depends(_on_matter(Role.OWNER))]
ViewingAnalysis = Annotated[JobPermit, Depends(_on_analysis(Role.VIEWER))]
ReviewingAnalysis = Annotated[JobPermit, Depends(_on_analysis(Role.REVIEWER))]
