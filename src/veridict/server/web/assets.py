"""The style sheets and scripts, served as they are written."""

from pathlib import PurePath

from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

STATIC = "/static"

_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
"""Windows takes types from its registry, where a script is often plain text."""


class Assets(StaticFiles):
    def __init__(self) -> None:
        super().__init__(packages=[("veridict.server.web", "static")])

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["content-type"] = f"{_TYPES[PurePath(path).suffix]}; charset=utf-8"
        response.headers["cache-control"] = "no-cache"  # Kept, but checked: an upgrade shows.
        return response
