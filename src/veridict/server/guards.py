"""The dependencies through which a route learns who is calling, and on which matter."""

from collections.abc import Callable
from typing import Annotated

from fastapi import Depends
from fastapi.requests import HTTPConnection

from veridict.service.access.permits import JobPermit, Permit, permit_for, permit_for_job
from veridict.service.access.principals import Principal, authenticate
from veridict.service.context import Service
from veridict.service.refusals import NotSignedIn
from veridict.store.firm.members import Role


async def _service(connection: HTTPConnection) -> Service:
    service: Service = connection.app.state.service
    return service


TheService = Annotated[Service, Depends(_service)]


def _caller(connection: HTTPConnection, service: TheService) -> Principal:
    scheme, _, credential = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        raise NotSignedIn("Send a key or a token as `Authorization: Bearer ...`.")
    return authenticate(service, credential.strip())


Caller = Annotated[Principal, Depends(_caller)]


def _on_matter(needed: Role) -> Callable[..., Permit]:
    def check(matter_id: str, service: TheService, caller: Caller) -> Permit:
        return permit_for(service, caller, matter_id, needed)

    return check


def _on_analysis(needed: Role) -> Callable[..., JobPermit]:
    def check(analysis_id: str, service: TheService, caller: Caller) -> JobPermit:
        return permit_for_job(service, caller, analysis_id, needed)

    return check


Viewing = Annotated[Permit, Depends(_on_matter(Role.VIEWER))]
Reviewing = Annotated[Permit, Depends(_on_matter(Role.REVIEWER))]
Owning = Annotated[Permit, Depends(_on_matter(Role.OWNER))]
ViewingAnalysis = Annotated[JobPermit, Depends(_on_analysis(Role.VIEWER))]
ReviewingAnalysis = Annotated[JobPermit, Depends(_on_analysis(Role.REVIEWER))]
