"""Events, by the page or down a socket at the same path, and webhooks."""

from typing import Annotated

from fastapi import APIRouter, Query, WebSocket
from pydantic import BaseModel, Field

from veridict.server.guards import Caller, TheService, Viewing, ViewingAnalysis
from veridict.server.paging import Page, Paging
from veridict.server.sockets import Follower, stream
from veridict.service.events.following import Event, Feed, page_of_events
from veridict.service.webhooks.registering import webhook_of
from veridict.service.webhooks.signing import signing_secret
from veridict.store.firm.webhooks import DeliveryState

router = APIRouter()

After = Annotated[
    int, Query(ge=0, le=2**53, description="The `sequence` of the last event that you have.")
]


class Delivery(BaseModel):
    state: DeliveryState
    attempts: int
    last_outcome: str | None = Field(description="Such as `http_200`, `timeout` or `unreachable`.")


class WebhookSecret(BaseModel):
    secret: str


@router.get("/analysis/{analysis_id}/events")
def list_analysis_events(on: ViewingAnalysis, window: Paging, after: After = 0) -> Page[Event]:
    """An analysis's events, oldest first. A WebSocket at this path gets them as they happen."""
    return window.page(*page_of_events(on.permit, on.job.id, after, window.offset, window.limit))


@router.get("/matters/{matter_id}/events")
def list_matter_events(permit: Viewing, window: Paging, after: After = 0) -> Page[Event]:
    """A matter's events, oldest first. A WebSocket at this path gets them as they happen."""
    return window.page(*page_of_events(permit, None, after, window.offset, window.limit))


@router.websocket("/analysis/{analysis_id}/events")
async def follow_analysis(
    socket: WebSocket, follower: Follower, on: ViewingAnalysis, after: After = 0
) -> None:
    await stream(socket, follower, Feed.of(on.permit, on.job.id, after))


@router.websocket("/matters/{matter_id}/events")
async def follow_matter(
    socket: WebSocket, follower: Follower, permit: Viewing, after: After = 0
) -> None:
    await stream(socket, follower, Feed.of(permit, None, after))


@router.get("/analysis/{analysis_id}/webhook")
def get_webhook_delivery(on: ViewingAnalysis) -> Delivery:
    """How far the delivery of an analysis's webhook has got."""
    return Delivery.model_validate(webhook_of(on), from_attributes=True)


@router.get("/me/webhook-secret")
def get_webhook_secret(caller: Caller, service: TheService) -> WebhookSecret:
    """The secret that signs the webhooks of your own uploads."""
    return WebhookSecret(secret=signing_secret(service, caller.user.id))
