"""The routes for whatever runs and watches a process."""

import asyncio
import hmac
from typing import Literal

from fastapi import APIRouter, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from pydantic import BaseModel, Field

from veridict.server.errors import ErrorBody
from veridict.server.guards import TheService, admit, credential_of
from veridict.server.metrics import exposition
from veridict.service.access.principals import require_admin
from veridict.service.readiness import PATIENCE_SECONDS, Probes
from veridict.service.refusals import Unavailable

_DISPENSABLE = ("redis",)
"""Without it each server counts rates alone. Taking them all out of service would be worse."""

router = APIRouter(tags=["operations"])


class Health(BaseModel):
    status: Literal["ok"] = "ok"


class Readiness(BaseModel):
    status: Literal["ok", "degraded"] = Field(description="`degraded` while Redis is down.")
    parts: dict[str, bool]


@router.get("/healthz")
@router.head("/healthz", include_in_schema=False)
async def get_health() -> Health:
    """Whether the process answers. It needs no credentials and asks nothing else."""
    return Health()


@router.get("/readyz", responses={503: {"model": ErrorBody}})
@router.head("/readyz", include_in_schema=False)
async def get_readiness(request: Request) -> Readiness:
    """Whether the process should be sent requests. It needs no credentials."""
    if request.app.state.lifetime.stopping:
        raise Unavailable("This process is stopping.")
    parts = await _parts(request.app.state.probes)
    if down := [name for name, up in parts.items() if not up and name not in _DISPENSABLE]:
        raise Unavailable(f"Cannot reach the {' or the '.join(down)}.", retry_after=5)
    return Readiness(status="ok" if all(parts.values()) else "degraded", parts=parts)


def _watcher(request: Request, service: TheService) -> None:
    """The token is checked without the database, so that an outage can be seen."""
    token, given = service.settings.metrics_token, credential_of(request)
    if not (token and hmac.compare_digest(token.get_secret_value().encode(), given.encode())):
        require_admin(admit(request))


@router.get(
    "/metrics",
    dependencies=[Depends(_watcher)],
    response_class=Response,
    responses={200: {"content": {"text/plain": {}}}, "4XX": {"model": ErrorBody}},
    openapi_extra={"security": [{"bearer": []}]},
)
async def get_metrics(request: Request, service: TheService) -> Response:
    """For Prometheus, with the metrics token or an administrator's key."""
    parts = await _parts(request.app.state.probes)
    text = await run_in_threadpool(exposition, service, request.app.state.traffic, parts)
    return Response(text, media_type=CONTENT_TYPE_PLAIN_0_0_4)


async def _parts(probes: Probes) -> dict[str, bool]:
    answers = probes.start()
    await asyncio.wait(map(asyncio.wrap_future, answers.values()), timeout=PATIENCE_SECONDS)
    return {name: answer.done() and answer.result() for name, answer in answers.items()}
