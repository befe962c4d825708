"""The page to go back to after signing in."""

import re
from typing import Annotated
from urllib.parse import quote, urlencode

from fastapi import Depends, Query
from fastapi.requests import HTTPConnection

HOME = "/matters"

_OWN_PATH = re.compile(r"/(?!/)[\w.~%!$&'()*+,;=:@/?\[\]-]{0,2000}", re.ASCII)
"""A browser reads a backslash as a slash and drops tabs, so neither may pass."""


def own_page(path: str) -> str:
    """Anything that could lead to another site leads home."""
    return path if _OWN_PATH.fullmatch(path) else HOME


async def _wanted(path: Annotated[str, Query(alias="next")] = HOME) -> str:
    return own_page(path)


Wanted = Annotated[str, Depends(_wanted)]


def sign_in_url(connection: HTTPConnection) -> str:
    """Which leads back to the page that this request asked for."""
    query = urlencode(connection.query_params.multi_items())
    asked = quote(connection.scope["path"]) + (query and f"?{query}")
    return f"/?{urlencode({'next': asked})}"
