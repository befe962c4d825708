"""The application: its routes, and what surrounds every one of them."""

from fastapi import FastAPI

from veridict.jobs.fingerprints import release
from veridict.server.errors import ErrorBody, explain_errors
from veridict.server.routes import (
    accounts,
    analyses,
    audit_log,
    cells,
    columns,
    deal,
    deliverables,
    documents,
    drafts,
    events,
    matters,
    members,
    questions,
    reports,
    samples,
    uploads,
)
from veridict.service.context import Service

_SUBJECTS = (
    analyses,
    reports,
    events,
    matters,
    members,
    uploads,
    documents,
    deal,
    cells,
    columns,
    samples,
    deliverables,
    questions,
    drafts,
    accounts,
    audit_log,
)


def create_app(service: Service) -> FastAPI:
    # FastAPI's own pages of documentation load their scripts from another host.
    app = FastAPI(title="Veridict", version=release(), docs_url=None, redoc_url=None)
    app.state.service = service
    explain_errors(app)
    for subject in _SUBJECTS:
        app.include_router(
            subject.router, prefix="/api/v1", responses={"4XX": {"model": ErrorBody}}
        )
    return app
