"""The files of a matter's room."""

from typing import Self

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from veridict.server.downloads import original_response
from veridict.server.guards import Reviewing, Viewing
from veridict.server.paging import Page, Paging
from veridict.service.uploads import files, removing
from veridict.service.uploads.standings import FileStatus, Standing
from veridict.store.matter import Matter

router = APIRouter(tags=["files"])


class RoomFileBody(BaseModel):
    id: str = Field(description="It stands for the path, whichever version is there.")
    path: str
    status: FileStatus
    reason: str | None = Field(description="Why it was not reviewed.")
    document_id: str | None
    size: int | None = Field(description="In bytes. Null once it is known to be no document.")

    @classmethod
    def of(cls, matter: Matter, file: Standing) -> Self:
        return cls(
            id=files.file_id(matter, file.path),
            path=file.path,
            status=file.status,
            reason=file.reason,
            document_id=file.document_id,
            size=file.size,
        )


class Removal(BaseModel):
    analysis_id: str | None = Field(
        description="The analysis that erases what came of the file. Null if nothing had."
    )


@router.get("/matters/{matter_id}/files")
def list_files(permit: Viewing, window: Paging) -> Page[RoomFileBody]:
    """Every file with its status, also while an analysis runs."""
    listed, total = files.list_files(permit, window.offset, window.limit)
    return window.page((RoomFileBody.of(permit.matter, file) for file in listed), total)


@router.get(
    "/matters/{matter_id}/files/{file_id}/original",
    response_class=Response,
    responses={200: {"content": {"application/octet-stream": {}}}},
)
def download_original(permit: Viewing, file_id: str) -> Response:
    """The file as it was uploaded."""
    original = files.original_of(permit, file_id)
    return original_response(original.name, original.size, original.chunks)


@router.delete("/matters/{matter_id}/files/{file_id}")
def remove_file(permit: Reviewing, file_id: str) -> Removal:
    """Remove a file, with its members if it is a zip or an email."""
    job = removing.remove_file(permit, file_id)
    return Removal(analysis_id=job.id if job else None)
