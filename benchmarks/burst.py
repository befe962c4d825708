"""Many uploads at the same moment, from a client that takes little of the cores it shares."""

import asyncio
import json
import time
from collections.abc import Sequence

import httpx


def burst(client: httpx.Client, pdfs: Sequence[bytes]) -> list[tuple[float, str]]:
    """For each, the seconds to the last byte of its answer, and the id of its analysis.

    Each has a new connection of its own. One clock starts for all, before the first is opened.
    """
    requests = [_request(client, pdf) for pdf in pdfs]

    async def send_all() -> list[tuple[float, str]]:
        started = time.monotonic()
        return await asyncio.gather(*(_send(client.base_url, each, started) for each in requests))

    return asyncio.run(send_all())


def _request(client: httpx.Client, pdf: bytes) -> bytes:
    files, headers = {"file": ("contract.pdf", pdf)}, {"Connection": "close"}
    request = client.build_request(
        "POST", "/api/v1/contracts/analyze", files=files, headers=headers
    )
    lines = [b"POST %b HTTP/1.1" % request.url.raw_path, *map(b": ".join, request.headers.raw)]
    return b"\r\n".join([*lines, b"", request.read()])


async def _send(server: httpx.URL, request: bytes, started: float) -> tuple[float, str]:
    reader, writer = await asyncio.open_connection(server.host, server.port)
    writer.write(request)
    head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    seconds = time.monotonic() - started
    writer.close()
    if not head.startswith(b"HTTP/1.1 200"):
        raise SystemExit(f"An upload was refused: {body.decode()}")
    return seconds, json.loads(body)["analysis_id"]
