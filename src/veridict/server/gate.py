"""What no route can forget: its audit entry, and the checks that come before its body."""

import asyncio
import re
from concurrent.futures import Future
from typing import NoReturn

from fastapi import FastAPI, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.requests import HTTPConnection
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from veridict.server.envelope import API
from veridict.server.guards import admit
from veridict.service.access.auditing import Notes, Scribe, taking_notes
from veridict.service.access.spelling import is_id, one_line
from veridict.service.context import Service
from veridict.service.refusals import Refusal, TooLarge
from veridict.store.firm.audit import TEXT_LENGTH, AuditEntry, EventType, Result

MAX_JSON_BYTES = 2**20

_SIGN_IN = "/session"
"""The one route whose credential is its body."""
_SOCKET_STATUSES = {"websocket.accept": 101, "websocket.close": 403}
_ACCEPTED_ID = re.compile(r"[\w.:-]{1,128}", re.ASCII)


def install_gate(app: FastAPI) -> None:
    app.add_middleware(_Gate)

    @app.exception_handler(_Unread)
    async def unwrap(request: Request, error: _Unread) -> NoReturn:
        raise error.refusal


class _Unread(HTTPException):
    """A refusal, as the one kind of error that FastAPI lets out while it reads a body."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.status)
        self.refusal = refusal


class _Gate:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        with taking_notes() as notes:
            visit = _Visit(HTTPConnection(scope), notes, receive, send)
            try:
                await self._app(scope, visit.receive, visit.send)
            finally:
                await visit.end()
        return None


class _Visit:
    def __init__(
        self, connection: HTTPConnection, notes: Notes, receive: Receive, send: Send
    ) -> None:
        self._connection = connection
        self._notes = notes
        self._receive = receive
        self._send = send
        self._received: int | None = None
        self._answered = False
        self._written: Future[None] | None = None

    async def receive(self) -> Message:
        """FastAPI reads a declared body, whole, before it runs any guard."""
        declared = getattr(self._connection.scope.get("route"), "body_field", None)
        if not (declared and _in_api(self._connection)):
            return await self._receive()
        try:
            if self._received is None:
                self._received = 0
                if self._connection.scope["route"].path.removeprefix(API) != _SIGN_IN:
                    await run_in_threadpool(admit, self._connection)
                length = self._connection.headers.get("content-length", "")
                _check_size(int(length) if length.isdecimal() else 0)
            message = await self._receive()
            self._received += len(message.get("body", b""))
            _check_size(self._received)
        except Refusal as refusal:
            raise _Unread(refusal) from None
        return message

    async def send(self, message: Message) -> None:
        self._record(message.get("status") or _SOCKET_STATUSES.get(message["type"], 500))
        await self._send(message)

    async def end(self) -> None:
        """The caller has its answer by now. Waiting makes a graceful shutdown wait too."""
        self._record(500)
        if self._written:
            await asyncio.shield(asyncio.wrap_future(self._written))

    def _record(self, status: int) -> None:
        if self._answered:
            return
        self._answered = True
        connection, notes = self._connection, self._notes
        if "route" in connection.scope and (_in_api(connection) or notes.user or notes.ids):
            service: Service = connection.app.state.service
            if not notes.repeated:
                self._written = service.part(Scribe).write(_entry(connection, notes, status))


def _in_api(connection: HTTPConnection) -> bool:
    return f"{API}/" in connection.scope["path"]  # A proxy's prefix may come before it.


def _check_size(size: int) -> None:
    if size > MAX_JSON_BYTES:
        raise TooLarge(f"A JSON body may be at most {MAX_JSON_BYTES // 2**20} MB.")


def _entry(connection: HTTPConnection, notes: Notes, status: int) -> AuditEntry:
    method = connection.scope.get("method", "SOCKET")
    result = Result.SUCCESS if status < 400 else Result.REFUSED if status < 500 else Result.FAILED
    # What names nothing might be any words at all, such as a party's name.
    sound = _ACCEPTED_ID.fullmatch if result is Result.SUCCESS else is_id
    ids = {name: str(each) for name, each in connection.path_params.items() if sound(str(each))}
    ids.pop("column_id", None)  # A digest of its wording, by which a guess could be checked.
    ids |= notes.ids
    analysis_id = ids.pop("analysis_id", None)
    return AuditEntry(
        EventType.ACCESS if method in ("GET", "HEAD", "SOCKET") else EventType.CHANGE,
        f"{method} {connection.scope['route'].path.removeprefix(API)}",
        result,
        status,
        user_id=notes.user.id if notes.user else None,
        user_email=notes.user.email if notes.user else None,
        key_id=notes.key_id,
        matter_id=ids.pop("matter_id", None),
        contract_id=ids.pop("contract_id", analysis_id),
        details=ids,
        ip_address=one_line(connection.client.host, TEXT_LENGTH) if connection.client else None,
        user_agent=one_line(connection.headers.get("user-agent", ""), TEXT_LENGTH) or None,
    )
