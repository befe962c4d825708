"""The user's matters, and opening a new one."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from veridict.server.guards import Caller, TheService
from veridict.server.paging import Paging
from veridict.server.web.rendering import render
from veridict.service.access.first_key import UNNAMED
from veridict.service.matters import MAX_NAME
from veridict.service.uploads.stages import list_headways

router = APIRouter()


@router.get("/matters")
def matters_page(
    request: Request, service: TheService, caller: Caller, window: Paging
) -> HTMLResponse:
    listed, total = list_headways(service, caller, window.offset, window.limit)
    return render(
        "matters/page.html",
        user=caller.user,
        is_unnamed=caller.user.name == UNNAMED,
        url=request.url,
        window=window,
        listed=listed,
        total=total,
        in_workspace=service.workspace is not None,
        retention_days=service.settings.retention_days,
        longest_name=MAX_NAME,
    )
