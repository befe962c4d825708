"""The socket that a process listens on, and its TLS."""

import socket
import ssl
from ipaddress import ip_address

from veridict.errors import InputError, VeridictError
from veridict.service.settings import ServiceSettings


def listen(host: str, port: int, port_setting: str) -> socket.socket:
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise InputError(f"--host or VERIDICT_HOST: '{host}' is not a known address.") from None
    family, _, _, _, address = min(found, key=lambda each: each[0] != socket.AF_INET)
    try:
        bound = socket.create_server(address, family=family, backlog=2048)
    except OSError as error:
        reason = (error.strerror or "refused").partition(" (")[0].lower()
        raise VeridictError(
            f"Cannot listen on {host}, port {port}: {reason}. "
            f"Change --port or {port_setting}, or --host or VERIDICT_HOST."
        ) from None
    # asyncio turns Nagle's delay off only on sockets that say they are TCP.
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, bound.detach())


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def is_exposed(host: str, settings: ServiceSettings) -> bool:
    """Whether other machines can reach it, with no TLS and no proxy that is known to add it."""
    behind_tls = (settings.public_url or "").lower().startswith("https:")
    return not (is_loopback(host) or settings.tls_certificate or behind_tls)


def address_of(listener: socket.socket, secure: bool) -> str:
    host, port = listener.getsockname()[:2]
    return f"http{'s' if secure else ''}://{f'[{host}]' if ':' in host else host}:{port}"


def tls_context(settings: ServiceSettings) -> ssl.SSLContext | None:
    if settings.tls_certificate is None:
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    try:
        # With no password given, OpenSSL would wait for one to be typed.
        context.load_cert_chain(settings.tls_certificate, settings.tls_key, password="")
    except OSError:
        raise InputError(
            "VERIDICT_TLS_CERTIFICATE and VERIDICT_TLS_KEY must be readable PEM files, "
            "of a certificate and of its own key, with no passphrase."
        ) from None
    return context
