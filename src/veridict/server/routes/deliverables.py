"""A matter's deliverables, and each contract's markup."""

from fastapi import APIRouter, Response
from pydantic import BaseModel

from veridict.reports.catalogue import Deliverable
from veridict.server.downloads import Masked, file_response, gives, patiently, streamed_response
from veridict.server.guards import Viewing
from veridict.server.paging import Page, Paging
from veridict.service.results import deliverables
from veridict.service.results.editions import Edition
from veridict.service.results.markup import MarkupFile, markup_file, markup_of

router = APIRouter(prefix="/matters/{matter_id}", tags=["deliverables"])


class MarkupList(BaseModel):
    files: list[MarkupFile]
    remarks: list[str]


@router.get("/deliverables")
async def list_deliverables(permit: Viewing, window: Paging) -> Page[Deliverable]:
    """What can be downloaded. A deal profile adds the red-flag report, consents and lists."""
    return window.of(await patiently(lambda: deliverables.list_deliverables(Edition.fresh(permit))))


@router.get("/deliverables/{name}", response_class=Response, responses=gives())
async def get_deliverable(permit: Viewing, name: str, masked: Masked = False) -> Response:
    """One deliverable, with every decision that was recorded before this request."""

    def answer() -> Response:
        edition = Edition.fresh(permit, masked)
        if name in deliverables.ARCHIVES:
            return streamed_response(name, deliverables.archive(edition, name))
        return file_response(deliverables.deliverable(edition, name))

    return await patiently(answer)


@router.get("/documents/{document_id}/markup")
async def list_markup(permit: Viewing, document_id: str, masked: Masked = False) -> MarkupList:
    """Which markup the contract has, and each departure that is not redlined."""
    markup = await patiently(lambda: markup_of(Edition.fresh(permit, masked), document_id))
    return MarkupList(files=list(markup.files), remarks=markup.remarks)


@router.get(
    "/documents/{document_id}/markup/{name}",
    response_class=Response,
    responses=gives(".pdf", ".docx"),
)
async def get_markup(
    permit: Viewing, document_id: str, name: MarkupFile, masked: Masked = False
) -> Response:
    """The highlighted PDF, the redline or the rider. None of them can be masked."""
    return file_response(
        await patiently(lambda: markup_file(Edition.fresh(permit, masked), document_id, name))
    )
