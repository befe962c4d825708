"""What every request gets, however it ends: an id, safe headers, a line in the log and a count."""

import time
from collections.abc import Collection
from uuid import uuid4

import structlog
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from veridict.server.errors import answer_to, error_response
from veridict.server.listening import is_loopback
from veridict.server.metrics import Traffic

API = "/api/v1"

_ANSWERS = ("http.response.start", "websocket.http.response.start", "websocket.accept")
_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")
_PROBES = ("/healthz", "/readyz", "/metrics")
_HEADERS = {
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
    "referrer-policy": "no-referrer",
    "cross-origin-resource-policy": "same-origin",
}
"""A route may set any of them otherwise."""
_UNFRAMED = "frame-ancestors 'none'"

_log = structlog.get_logger(__name__)


class Envelope:
    """With `hosts`, only they and loopback's names are answered to.

    A web page can point a name of its own at 127.0.0.1, but cannot change the Host that it sends.
    """

    def __init__(self, app: ASGIApp, traffic: Traffic, hosts: Collection[str] | None) -> None:
        self._app = app
        self._traffic = traffic
        self._hosts = hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        reply, started = _Reply(scope, send), time.perf_counter()
        open_now = self._traffic.open_now(scope["type"])
        with structlog.contextvars.bound_contextvars(request_id=reply.id), open_now:
            try:
                await (self._app if self._is_ours(scope) else _misdirected)(scope, receive, reply)
            except Exception as error:
                response = answer_to(HTTPConnection(scope), error)
                if reply.status is None:
                    await response(scope, receive, reply)
            finally:
                self._record(scope, reply.status, time.perf_counter() - started)

    def _is_ours(self, scope: Scope) -> bool:
        if self._hosts is None:
            return True
        host = Headers(scope=scope).get("host", "localhost").lower()
        name, colon, port = host.rpartition(":")
        host = name if colon and port.isdecimal() else host
        return host in self._hosts or is_loopback(host)

    def _record(self, scope: Scope, status: int | None, seconds: float) -> None:
        """The route's template, since a URL may hold whatever its sender typed."""
        route = getattr(scope.get("route"), "path", "unmatched")
        if "route" in scope and scope["path"].startswith(API):
            route = API + route.removeprefix(API)  # An included route does not know its prefix.
        method = "SOCKET" if scope["type"] == "websocket" else scope["method"]
        method = method if method in (*_METHODS, "SOCKET") else "OTHER"
        self._traffic.count(method, route, status or 0, seconds)
        write = _log.debug if route in _PROBES and status == 200 else _log.info
        write("request", method=method, route=route, status=status, seconds=round(seconds, 4))


class _Reply:
    def __init__(self, scope: Scope, send: Send) -> None:
        self.id = uuid4().hex
        self.status: int | None = None
        self._secure = scope["scheme"] in ("https", "wss")
        self._send = send

    async def __call__(self, message: Message) -> None:
        if message["type"] in _ANSWERS:
            self.status = message.get("status", 101)
            message["headers"] = list(message.get("headers") or ())
            self._complete(MutableHeaders(raw=message["headers"]))
        await self._send(message)

    def _complete(self, headers: MutableHeaders) -> None:
        headers["x-request-id"] = self.id
        for name, value in _HEADERS.items():
            headers.setdefault(name, value)
        # A report's page holds its own policy, which goes with it when it is saved.
        is_page = headers.get("content-type", "").startswith(("text/html", "application/pdf"))
        policy = _UNFRAMED if is_page else f"default-src 'none'; {_UNFRAMED}"
        headers.setdefault("content-security-policy", policy)
        if self._secure:
            headers.setdefault("strict-transport-security", "max-age=31536000")


async def _misdirected(scope: Scope, receive: Receive, send: Send) -> None:
    message = (
        "This server answers only as localhost. "
        "If a proxy stands before it, its operator must set VERIDICT_PUBLIC_URL."
    )
    await error_response(421, "wrong_host", message)(scope, receive, send)
