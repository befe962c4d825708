"""The application: its routes, and what surrounds every one of them."""

from fastapi import Depends, FastAPI

from veridict.jobs.fingerprints import release
from veridict.server import health
from veridict.server.envelope import API, Envelope
from veridict.server.errors import ErrorBody, explain_errors
from veridict.server.gate import install_gate
from veridict.server.lifetime import Lifetime
from veridict.server.logs import route_logs
from veridict.server.metrics import Traffic
from veridict.server.routes import (
    accounts,
    analyses,
    audit_log,
    cells,
    columns,
    deal,
    deliverables,
    discussion,
    drafts,
    events,
    files,
    matters,
    members,
    oversight,
    questions,
    reports,
    samples,
    session,
    uploads,
)
from veridict.server.schema_names import PlainlyNamed
from veridict.server.sockets import readers
from veridict.server.storable import refuse_unstorable
from veridict.server.web.site import install_pages
from veridict.service.context import Service
from veridict.service.events.following import Seats
from veridict.service.readiness import Probes
from veridict.service.webhooks.destinations import Destination

_SUBJECTS = (
    analyses,
    reports,
    events,
    matters,
    members,
    uploads,
    files,
    deal,
    cells,
    discussion,
    columns,
    samples,
    deliverables,
    questions,
    drafts,
    accounts,
    session,
    oversight,
    audit_log,
)
_ERRORS: dict[int | str, dict[str, object]] = {
    "4XX": {"model": ErrorBody, "description": "Refused. `error.code` says why."},
    "5XX": {"model": ErrorBody, "description": "Failed. After a 503, try again."},
}


def create_app(
    service: Service, lifetime: Lifetime | None = None, *, loopback: bool = False
) -> FastAPI:
    app = create_worker_app(service, lifetime, loopback=loopback)
    app.state.seats = Seats(service)
    app.state.readers = readers()
    for subject in _SUBJECTS:
        name = subject.__name__.rpartition(".")[2].replace("_", " ")
        app.include_router(
            subject.router,
            prefix=API,
            tags=None if subject.router.tags else [name],
            dependencies=[Depends(refuse_unstorable)],
            responses=_ERRORS,
        )
    install_pages(app)
    return app


def create_worker_app(
    service: Service, lifetime: Lifetime | None = None, *, loopback: bool = False
) -> FastAPI:
    """Health and metrics alone."""
    route_logs()
    public = service.settings.public_url
    app = PlainlyNamed(
        title="Veridict",
        summary="Legal due diligence that a lawyer can check.",
        version=release(),
        servers=[{"url": public}] if public else None,
        generate_unique_id_function=lambda route: route.name,
        # FastAPI's own pages of documentation load their scripts from another host.
        docs_url=None,
        redoc_url=None,
        # It would export URLs and the messages of exceptions.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.service = service
    app.state.lifetime = lifetime or Lifetime()
    app.state.probes = Probes(service)
    app.state.traffic = Traffic()
    explain_errors(app)
    install_gate(app)
    hosts = [known.host] if (known := Destination.of(public or "")) else []
    app.add_middleware(Envelope, traffic=app.state.traffic, hosts=hosts if loopback else None)
    app.include_router(health.router)
    return app
