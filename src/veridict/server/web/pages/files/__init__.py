"""The files of a matter: adding them, following their review, and what came of each."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse

from veridict.server.paging import Paging
from veridict.server.web.frame import InMatter
from veridict.server.web.pages.files.listing import Shelf, listing_of
from veridict.server.web.pages.files.status import status_of
from veridict.service.uploads.inventory import taken_paths
from veridict.service.uploads.stand_ins import STAND_IN

router = APIRouter()


@router.get("/matters/{matter_id}/files")
def files_page(
    request: Request,
    matter: InMatter,
    window: Paging,
    show: Shelf | None = None,
    q: Annotated[str, Query(max_length=500)] = "",
) -> HTMLResponse:
    permit, settings = matter.permit, matter.permit.service.settings
    return matter.render(
        "files/page.html",
        url=request.url,
        status_of_review=status_of(permit),
        listing=listing_of(permit, show, q, window),
        can_add=matter.can_review and not matter.in_workspace,
        most_megabytes=permit.principal.max_upload_mb or settings.max_upload_mb,
        most_files=settings.max_upload_files,
        stand_in=STAND_IN,
    )


@router.get("/matters/{matter_id}/files/paths")
def paths_fragment(matter: InMatter) -> HTMLResponse:
    """Read before an upload, so that nothing is replaced unasked."""
    return matter.render("files/paths.html", paths=taken_paths(matter.permit))
