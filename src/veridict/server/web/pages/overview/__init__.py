"""The matter's first page: what moves the deal, and how far that can be trusted."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from veridict.server.paging import Offset
from veridict.server.web.frame import InMatter
from veridict.server.web.pages.overview.view import view_of
from veridict.server.web.pages.panel.links import query_of
from veridict.service.results.current import conclusion_of
from veridict.service.results.lag import lag_of

router = APIRouter()


@router.get("/matters/{matter_id}")
def overview(matter: InMatter, request: Request, offset: Offset = 0) -> HTMLResponse:
    permit = matter.permit
    conclusion = conclusion_of(permit.service, permit.matter)
    view = view_of(permit, conclusion, offset) if conclusion else None
    return matter.render(
        "overview/page.html",
        view=view,
        lag=lag_of(permit, conclusion),
        is_concluded=conclusion is not None,
        url=request.url,
        query_of=query_of,
    )
