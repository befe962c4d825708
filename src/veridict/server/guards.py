"""The dependencies through which a route learns who is calling, and on which matter.

Each is a single blocking call, so that it costs a request one change of thread.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

from fastapi import Depends
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPBearer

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
    return credential.strip() or connection.cookies.get("veridict_session", "")


def admit(connection: HTTPConnection, credential: str | None = None) -> Principal:
    """Blocks. A request is checked and counted once, however often this is called."""
    if _PRINCIPAL not in connection.scope:
        connection.scope[_PRINCIPAL] = admission.admit(
            connection.app.state.service,
            credential or credential_of(connection),
            connection.client.host if connection.client else "",
        )
    principal: Principal = connection.scope[_PRINCIPAL]
    return principal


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
