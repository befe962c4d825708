"""The dependency through which a route takes a form. Name it after the route's permit, so that
no body is read for a caller who will be refused.
"""

import asyncio
import re
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from http import HTTPStatus
from typing import Annotated, Any, TypeVar, get_origin

from fastapi import Depends, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, ValidationError
from python_multipart.multipart import parse_options_header
from starlette.requests import ClientDisconnect

from veridict.documents.encoding import decode
from veridict.documents.limits import MEGABYTE
from veridict.errors import InputError
from veridict.server.guards import TheService, admit
from veridict.server.multipart.parsing import FIELD_BYTES, FormLimits, FormParser
from veridict.server.multipart.spool import Spool
from veridict.service.uploads.incoming import Incoming

M = TypeVar("M", bound=BaseModel)

SILENT_SECONDS = 120
_BATCH_BYTES = MEGABYTE // 2
_MEMBER = re.compile(r"(\w+)(?:\[(\w+)\]|\.(\w+))")
"""As in `voting_config[k]` and `voting_config.k`."""


@dataclass(frozen=True, slots=True)
class Form:
    fields: Mapping[str, Sequence[str]]
    files: Sequence[Incoming]
    """Readable until the request is answered."""

    def files_but(self, model: type[BaseModel]) -> list[Incoming]:
        """Those that are not one of the model's fields, sent as if it were a file."""
        return [file for file in self.files if file.field not in model.model_fields]

    def texts(self, name: str) -> list[str]:
        """Without blank ones. Some clients send any field as a file."""
        sent_as_files = (decode(f.read(FIELD_BYTES)) for f in self.files if f.field == name)
        return [
            text.strip() for text in (*self.fields.get(name, ()), *sent_as_files) if text.strip()
        ]

    def text(self, name: str) -> str | None:
        if len(set(texts := self.texts(name))) > 1:
            raise InputError(f"{name}: it is given more than once, with different values.")
        return next(iter(texts), None)

    def parsed(self, model: type[M]) -> M:
        """A blank field counts as absent, and one that the model lacks is passed over."""
        values: dict[str, object] = dict(self._objects(model))
        for name, field in model.model_fields.items():
            repeats = get_origin(field.annotation) in (list, tuple)
            if value := self.texts(name) if repeats else self.text(name):
                values[name] = value
        try:
            return model.model_validate(values)
        except ValidationError as error:
            lines = (
                f"{'.'.join(map(str, each['loc']))}: {each['msg'].removeprefix('Value error, ')}"
                for each in error.errors()[:10]
            )
            raise InputError("\n".join(lines)) from None

    def _objects(self, model: type[BaseModel]) -> dict[str, dict[str, str | None]]:
        objects: dict[str, dict[str, str | None]] = {}
        for match in map(_MEMBER.fullmatch, self.fields):
            if match and match[1] in model.model_fields:
                objects.setdefault(match[1], {})[match[2] or match[3]] = self.text(match[0])
        return objects


async def _form(request: Request, service: TheService) -> AsyncIterator[Form]:
    settings = service.settings
    megabytes = admit(request).max_upload_mb  # The route's permit has admitted the caller.
    limits = FormLimits(megabytes or settings.max_upload_mb, settings.max_upload_files)
    if (declared := request.headers.get("content-length", "")).isdecimal():
        limits.check_size(int(declared[:20]))
    with closing(Spool()) as spool:
        parser = FormParser(_boundary(request), spool, limits)
        await _pour(request, parser, limits)
        yield Form(dict(parser.fields), parser.files)


TheForm = Annotated[Form, Depends(_form)]


def _boundary(request: Request) -> bytes | None:
    kind, options = parse_options_header(request.headers.get("content-type"))
    if kind.lower() in (b"", b"application/x-www-form-urlencoded"):
        return None
    if kind.lower() != b"multipart/form-data":
        raise InputError("Send a multipart/form-data body, as `curl -F file=@contract.pdf` does.")
    if not (boundary := options.get(b"boundary")):
        raise InputError("The Content-Type header has no boundary. Let your client set it.")
    return boundary


async def _pour(request: Request, parser: FormParser, limits: FormLimits) -> None:
    pieces, batch, size = request.stream(), bytearray(), 0
    while piece := await _next_piece(pieces):
        limits.check_size(size := size + len(piece))
        batch += piece
        if len(batch) >= _BATCH_BYTES:
            await run_in_threadpool(parser.feed, bytes(batch), last=False)
            batch.clear()
    await run_in_threadpool(parser.feed, bytes(batch), last=True)


async def _next_piece(pieces: AsyncIterator[bytes]) -> bytes:
    try:
        async with asyncio.timeout(SILENT_SECONDS):
            return await anext(pieces, b"")
    except TimeoutError:
        message = f"Nothing came for {SILENT_SECONDS} seconds. Send the upload again."
        raise HTTPException(HTTPStatus.REQUEST_TIMEOUT, message) from None
    except ClientDisconnect:
        raise InputError("The upload was broken off.") from None


def form_body(model: type[BaseModel], files: str, *, many: bool = False) -> dict[str, Any]:
    """A route's `openapi_extra`: the model's fields, and the field that has the file or files."""
    schema = model.model_json_schema()
    schema = _inlined(schema, schema.pop("$defs", {}))
    binary = {"type": "string", "format": "binary"}
    field = {"type": "array", "items": binary} if many else binary
    schema["properties"] = {files: field, **schema["properties"]}
    if not many:
        schema["required"] = [files, *schema.get("required", ())]
    content = {"multipart/form-data": {"schema": schema}}
    return {"requestBody": {"required": True, "content": content}}


def _inlined(node: Any, definitions: Mapping[str, Any]) -> Any:
    """A reference would be looked up from the root of the whole OpenAPI document."""
    if isinstance(node, list):
        return [_inlined(item, definitions) for item in node]
    if not isinstance(node, dict):
        return node
    named = definitions[node["$ref"].rpartition("/")[2]] if "$ref" in node else {}
    return {k: _inlined(v, definitions) for k, v in (named | node).items() if k != "$ref"}
