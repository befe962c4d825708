"""Uploads to a matter's room."""

from dataclasses import replace

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from veridict.errors import InputError
from veridict.server.analysis_fields import IdempotencyKey, RoomFields
from veridict.server.guards import Reviewing
from veridict.server.multipart.forms import TheForm, form_body
from veridict.server.routes.analyses import Accepted
from veridict.server.routes.files import RoomFileBody
from veridict.service.access.permits import JobPermit
from veridict.service.uploads.receiving import Wishes, add_uploads, arrivals, request_analysis
from veridict.service.uploads.standings import FileStatus, Standing

router = APIRouter(tags=["files"])


class Received(BaseModel):
    files: list[RoomFileBody]
    analysis: Accepted | None = Field(description="Null if `start` was false.")


@router.post(
    "/matters/{matter_id}/uploads", openapi_extra=form_body(RoomFields, "files", many=True)
)
def upload_files(
    request: Request, permit: Reviewing, form: TheForm, idempotency_key: IdempotencyKey = None
) -> Received:
    """Add files, zips or emails to the room. Each replaces any file at its path."""
    fields, files = form.parsed(RoomFields), form.files_but(RoomFields)
    if not files:
        raise InputError("files: send one or more in this field of a multipart/form-data body.")
    if fields.path:
        if len(fields.path) != len(files):
            raise InputError("path: give it once for each file, or not at all.")
        files = [replace(file, name=path) for file, path in zip(files, fields.path, strict=True)]
    arrived, analysis = arrivals(files, placed=bool(fields.path)), None
    if fields.start:
        job = request_analysis(permit, fields.wishes(), arrived, idempotency_key)
        analysis = Accepted.of(request, JobPermit(permit, job))
    elif fields.wishes() != Wishes():
        raise InputError("Give priority, voting_config and webhook_url when the analysis starts.")
    else:
        add_uploads(permit, arrived)
    listed = (Standing(each.path, FileStatus.UPLOADED, size=each.file.size) for each in arrived)
    return Received(files=[RoomFileBody.of(permit.matter, f) for f in listed], analysis=analysis)
