"""Answers that are files, and the threads that wait for them to be rendered."""

from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from pathlib import PurePosixPath
from typing import Annotated, Any, TypeVar
from urllib.parse import quote

from anyio import CapacityLimiter, to_thread
from anyio.lowlevel import RunVar
from fastapi import Query
from fastapi.responses import Response, StreamingResponse

from veridict.service.results.editions import Download

T = TypeVar("T")

Masked = Annotated[bool, Query(description="Mask personal data, if the operator does not already.")]

_OFFICE = "application/vnd.openxmlformats-officedocument"
_MEDIA_TYPES = {
    ".html": "text/html",
    ".json": "application/json",
    ".pdf": "application/pdf",
    ".ics": "text/calendar",
    ".zip": "application/zip",
    ".docx": f"{_OFFICE}.wordprocessingml.document",
    ".xlsx": f"{_OFFICE}.spreadsheetml.sheet",
}
# The sandbox gives a page an origin of its own, so it cannot use the reader's session. Each page's
# own policy narrows its styles and scripts to their digests.
_PAGE_POLICY = (
    "sandbox allow-scripts allow-downloads; default-src 'none'; style-src 'unsafe-inline'; "
    "script-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_NAME_CHARACTERS = 200
_WAITING_THREADS = 32
_waiting: RunVar[CapacityLimiter] = RunVar("waiting for rendering")


async def patiently(work: Callable[[], T]) -> T:
    """Apart from the threads of other routes, which slow rendering would otherwise use up."""
    if (limiter := _waiting.get(None)) is None:
        _waiting.set(limiter := CapacityLimiter(_WAITING_THREADS))
    return await to_thread.run_sync(work, limiter=limiter)


def gives(*suffixes: str) -> dict[int | str, dict[str, Any]]:
    """For a route's `responses`. With no suffix, any kind of file."""
    kinds = (_MEDIA_TYPES[suffix] for suffix in suffixes or _MEDIA_TYPES)
    return {200: {"content": {kind: {} for kind in kinds}}}


def file_response(download: Download) -> Response:
    return Response(download.data, 200, _headers(download.name), _media_type(download.name))


def streamed_response(name: str, parts: Iterator[bytes]) -> Response:
    async def body() -> AsyncIterator[bytes]:
        while (part := await patiently(lambda: next(parts, None))) is not None:
            yield part

    return StreamingResponse(body(), 200, _headers(name), _media_type(name))


def original_response(name: str, size: int, chunks: Iterable[bytes]) -> Response:
    """The other side made this file, so whatever it is, a browser may only save it."""
    headers = _headers(name[-_NAME_CHARACTERS:], may_show=False)
    headers |= {
        "Content-Length": str(size),
        "Content-Security-Policy": "sandbox; default-src 'none'",
    }
    return StreamingResponse(chunks, 200, headers, "application/octet-stream")


def _media_type(name: str) -> str:
    return _MEDIA_TYPES[PurePosixPath(name).suffix]


def _headers(name: str, may_show: bool = True) -> dict[str, str]:
    is_page = may_show and name.endswith(".html")
    plain = "".join(c if c.isascii() and (c.isalnum() or c in " .-()") else "_" for c in name)
    names = f"filename=\"{plain}\"; filename*=UTF-8''{quote(name, safe='', errors='replace')}"
    return {
        "Content-Disposition": f"{'inline' if is_page else 'attachment'}; {names}",
        "Cache-Control": "no-store",
        "X-Content-Type-Options": "nosniff",
        **({"Content-Security-Policy": _PAGE_POLICY} if is_page else {}),
    }
