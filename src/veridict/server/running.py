"""The two processes: a server, with or without a worker inside, and a worker."""

import socket
import ssl
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass

import structlog
import uvicorn
from fastapi import FastAPI
from filelock import FileLock, Timeout

from veridict.errors import InputError, VeridictError
from veridict.server.app import create_app, create_worker_app
from veridict.server.lifetime import Lifetime, until_signalled, working
from veridict.server.listening import address_of, is_exposed, is_loopback, listen, tls_context
from veridict.server.web.pages.sign_in import LINK_PAGE
from veridict.service.access.first_key import ensure_first_key
from veridict.service.access.link import SignInLink
from veridict.service.context import Service
from veridict.service.opening import names_workspace, open_service
from veridict.service.settings import ServiceSettings
from veridict.service.work.setup import setup_of
from veridict.service.workspace import serve_workspace

_SOCKET_MESSAGE_BYTES = 1024
"""A follower of events has nothing to say."""
_KEEP_ALIVE_SECONDS = 75
"""Longer than load balancers keep an idle connection, or they would send into a closed one."""

_log = structlog.get_logger(__name__)


@dataclass(frozen=True, slots=True)
class Opened:
    address: str
    first_key: str | None = None
    exposed: bool = False
    link: str | None = None
    """Signs the administrator in."""


def run_server(
    settings: ServiceSettings,
    worker: bool,
    opened: Callable[[Opened], None],
    tell: Callable[[str], object],
) -> None:
    tls = tls_context(settings)
    with ExitStack() as stack:
        # First, so that a start which must fail neither makes a folder nor spends the first key.
        listener = stack.enter_context(listen(settings.host, settings.port, "VERIDICT_PORT"))
        if names_workspace(settings):
            if not worker:
                raise InputError("No other worker can open a workspace, so leave --no-worker out.")
            service = stack.enter_context(serve_workspace(settings, tell))
        else:
            service = stack.enter_context(open_service(settings))
        if settings.database_url is None:
            stack.enter_context(_only_server(service.settings))
        setup_of(service)
        lifetime = stack.enter_context(until_signalled())
        host = listener.getsockname()[0]
        app = create_app(service, lifetime, loopback=is_loopback(host))
        exposed = is_exposed(host, settings)
        address = address_of(listener, secure=tls is not None)
        first_key = ensure_first_key(service)
        opened(Opened(address, first_key, exposed, _link(service, host, address)))
        if exposed:
            _log.warning("listening_without_tls", address=address)
        _log.info("server_started", address=address, worker=worker)
        if worker:
            stack.enter_context(working(service, lifetime))
        _Server(app, settings, tls, lifetime).run([listener])
    _log.info("server_stopped")


def run_lone_worker(settings: ServiceSettings, opened: Callable[[str | None], None]) -> None:
    """`opened` is given the address of the worker's health and metrics, if it has a port."""
    tls = tls_context(settings)
    with ExitStack() as stack:
        listener: socket.socket | None = None
        if (port := settings.worker_port) is not None:
            listener = listen(settings.host, port, "VERIDICT_WORKER_PORT")
            stack.enter_context(listener)
        service = stack.enter_context(open_service(settings))
        setup_of(service)
        lifetime = stack.enter_context(until_signalled())
        stack.enter_context(working(service, lifetime))
        opened(address_of(listener, secure=tls is not None) if listener else None)
        _log.info("worker_started")
        if listener:
            private = is_loopback(listener.getsockname()[0])
            app = create_worker_app(service, lifetime, loopback=private)
            _Server(app, settings, tls, lifetime).run([listener])
        while not lifetime.stopping:
            time.sleep(0.1)
    _log.info("worker_stopped")


def _link(service: Service, host: str, address: str) -> str | None:
    """Only on a laptop. What a firm's server prints is collected and kept."""
    settings = service.settings
    proxied = settings.public_url or settings.trusted_proxies
    if settings.clustered or proxied or not is_loopback(host):
        return None
    return f"{address}{LINK_PAGE}#{service.part(SignInLink).offer()}"


@contextmanager
def _only_server(settings: ServiceSettings) -> Iterator[None]:
    try:
        held = FileLock(settings.data / "server.lock").acquire(timeout=0)
    except Timeout:
        raise VeridictError(
            f"Another `veridict serve` is using {settings.data}. "
            "Stop it, or choose another folder with --data or VERIDICT_DATA."
        ) from None
    with held:
        yield


class _Server(uvicorn.Server):
    """Stops with the process's lifetime, not on signals of its own."""

    def __init__(
        self,
        app: FastAPI,
        settings: ServiceSettings,
        tls: ssl.SSLContext | None,
        lifetime: Lifetime,
    ) -> None:
        super().__init__(
            uvicorn.Config(
                app,
                log_config=None,
                access_log=False,
                server_header=False,
                proxy_headers=bool(settings.trusted_proxies),
                forwarded_allow_ips=list(settings.trusted_proxies),
                ssl_context_factory=(lambda *_: tls) if tls else None,
                ws="websockets-sansio",
                ws_max_size=_SOCKET_MESSAGE_BYTES,
                timeout_keep_alive=_KEEP_ALIVE_SECONDS,
                timeout_graceful_shutdown=settings.shutdown_seconds,
            )
        )
        self._lifetime = lifetime
        self._drain_seconds = settings.drain_seconds

    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        return nullcontext()

    @property
    def force_exit(self) -> bool:
        return self._lifetime.hurried

    @force_exit.setter
    def force_exit(self, value: bool) -> None:
        """Only a second Ctrl-C decides this."""

    async def on_tick(self, counter: int) -> bool:
        if self._lifetime.stopping:
            self._lifetime.stop_work.set()
        return self._lifetime.is_past(self._drain_seconds) or await super().on_tick(counter)
