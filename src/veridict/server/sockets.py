"""Sending a feed of events down a WebSocket, for as long as its caller may see them."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

import anyio
from fastapi import Depends, WebSocket, WebSocketDisconnect, status

from veridict.server.cookies import SESSION
from veridict.server.errors import OUTAGES
from veridict.server.guards import admit, credential_of
from veridict.service.access.permits import permit_for
from veridict.service.access.principals import Principal, authenticate
from veridict.service.access.sessions import holder_of
from veridict.service.events.following import Feed, Seats
from veridict.service.refusals import Refusal, Unavailable
from veridict.store.firm.members import Role

PROTOCOL = "veridict"
_CREDENTIAL = "bearer."
"""A browser can set no header, so it offers this and its credential as a second protocol."""

POLL_SECONDS = 0.25
RECHECK_SECONDS = 2.0
_REFUSED = 4000
"""A close code is this plus the status that a request would have had."""
_READERS = 4


def _credential(socket: WebSocket) -> str:
    offered: list[str] = socket.scope.get("subprotocols", [])
    found = (each.removeprefix(_CREDENTIAL) for each in offered if each.startswith(_CREDENTIAL))
    return next(found, None) or credential_of(socket)


def _follower(socket: WebSocket) -> Principal:
    return admit(socket, _credential(socket))


Follower = Annotated[Principal, Depends(_follower)]
"""Before any guard, which then finds the caller already admitted."""


def readers() -> anyio.CapacityLimiter:
    """Sockets poll on a few threads of their own, so that they cannot crowd requests out."""
    return anyio.CapacityLimiter(_READERS)


async def stream(socket: WebSocket, follower: Principal, feed: Feed) -> None:
    seats: Seats = socket.app.state.seats
    with seats.taken_by(follower.user.id), suppress(WebSocketDisconnect):
        offered = socket.scope.get("subprotocols", [])
        await socket.accept(PROTOCOL if PROTOCOL in offered else None)
        leaving = asyncio.ensure_future(_until_gone(socket))
        try:
            code, reason = await _pour(socket, _reader(feed, socket), feed, leaving)
        except (Unavailable, *OUTAGES):
            code, reason = status.WS_1013_TRY_AGAIN_LATER, Unavailable.code
        except Refusal as refusal:
            code, reason = _REFUSED + refusal.status, refusal.code
        finally:
            gone = leaving.done()
            leaving.cancel()
        if not gone:
            await socket.close(code, reason)


async def _pour(
    socket: WebSocket, read: Callable[[], list[str]], feed: Feed, leaving: asyncio.Future[None]
) -> tuple[int, str]:
    state = socket.app.state
    while not (leaving.done() or state.lifetime.stopping):
        messages = await anyio.to_thread.run_sync(read, limiter=state.readers)
        for message in messages:
            if leaving.done():
                raise WebSocketDisconnect
            await socket.send_text(message)
        if feed.ended:
            return status.WS_1000_NORMAL_CLOSURE, "ended"
        if not messages:
            await asyncio.wait([leaving], timeout=POLL_SECONDS)
    return status.WS_1012_SERVICE_RESTART, "restarting"


def _reader(feed: Feed, socket: WebSocket) -> Callable[[], list[str]]:
    credential, token = _credential(socket), SESSION.read(socket)
    checked_at = time.monotonic()

    def read() -> list[str]:
        nonlocal checked_at
        events = feed.read()
        # After reading, so nothing that happened after a revocation is ever sent.
        if events or feed.ended or time.monotonic() - checked_at >= RECHECK_SECONDS:
            service = feed.service
            caller = authenticate(service, credential) if credential else holder_of(service, token)
            permit_for(service, caller, feed.matter_id, Role.VIEWER)
            checked_at = time.monotonic()
        return [event.model_dump_json() for event in events]

    return read


async def _until_gone(socket: WebSocket) -> None:
    while (await socket.receive())["type"] != "websocket.disconnect":
        pass
