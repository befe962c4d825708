"""Refusing, before any route, what JSON and URLs can carry and a database cannot keep."""

import math
import re

from fastapi import Request
from fastapi.requests import HTTPConnection

from veridict.errors import InputError
from veridict.service.refusals import NotFound

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_MAX_DEPTH = 64


async def refuse_unstorable(connection: HTTPConnection) -> None:
    if _UNSTORABLE.search(connection.scope["path"]):
        raise NotFound("No id holds a NUL.")
    _check("query", [list(pair) for pair in connection.query_params.multi_items()])
    if isinstance(connection, Request) and getattr(connection.scope["route"], "body_field", None):
        try:
            body = await connection.json()  # FastAPI has read it, and keeps it parsed.
        except (ValueError, RecursionError):
            return  # The route's own validation says what is wrong with it.
        _check("body", body)


def _check(where: str, value: object, depth: int = 0) -> None:
    match value:
        case str() if _UNSTORABLE.search(value):
            raise InputError(f"{where}: text may not hold a NUL, or half of a surrogate pair.")
        case float() if not math.isfinite(value):
            raise InputError(f"{where}: a number must be finite.")
        case list() | dict() if depth > _MAX_DEPTH:
            raise InputError(f"{where}: it is nested more than {_MAX_DEPTH} deep.")
        case list():
            for each in value:
                _check(where, each, depth + 1)
        case dict():
            for name, each in value.items():
                _check(where, name)
                _check(where if depth else f"{where}.{name[:100]}", each, depth + 1)
