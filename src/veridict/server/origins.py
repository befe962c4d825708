"""Telling our own pages' requests from those that another site makes a browser send.

SameSite cannot: to a cookie, every port of localhost and every host of the firm is one site.
"""

from fastapi.requests import HTTPConnection

from veridict.service.refusals import Forbidden
from veridict.service.webhooks.destinations import Destination

_FOREIGN = "This request did not come from one of Veridict's own pages, so it was refused."


def own_url(connection: HTTPConnection) -> str:
    """As the browser knows it."""
    public_url: str | None = connection.app.state.service.settings.public_url
    scheme = "https" if connection.scope["scheme"] in ("https", "wss") else "http"
    return public_url or f"{scheme}://{_host(connection)}"


def own_address(connection: HTTPConnection) -> Destination | None:
    """None if the request's Host makes no sense."""
    return Destination.of(own_url(connection))


def is_from_script(connection: HTTPConnection) -> bool:
    """Another origin may send this header only with our leave, which we never give."""
    return connection.headers.get("x-requested-with") == "veridict"


def is_navigation(connection: HTTPConnection) -> bool:
    return "text/html" in connection.headers.get("accept", "") and not is_from_script(connection)


def require_own_page(connection: HTTPConnection) -> None:
    """Of a request that a cookie vouches for. Another site may link to a page, and no more."""
    site = connection.headers.get("sec-fetch-site")
    if connection.scope["type"] == "websocket":
        allowed = _has_own_origin(connection)
    elif connection.scope["method"] in ("GET", "HEAD"):
        followed_link = connection.headers.get("sec-fetch-dest") == "document"
        allowed = site in (None, "none", "same-origin") or followed_link
    else:
        # A browser names the site only to https and to localhost.
        ours = site == "same-origin" if site else _has_own_origin(connection)
        allowed = ours and is_from_script(connection)
    if not allowed:
        raise Forbidden(_FOREIGN)


def _has_own_origin(connection: HTTPConnection) -> bool:
    origin = Destination.of(connection.headers.get("origin", ""))
    # The second is for a proxy that adds TLS and does not say so.
    ours = (own_address(connection), Destination.of(f"https://{_host(connection)}"))
    return origin is not None and any(each and each.origin == origin.origin for each in ours)


def _host(connection: HTTPConnection) -> str:
    return connection.headers.get("host", "")
