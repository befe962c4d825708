"""Everything that can be downloaded of a matter."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse

from veridict.server.paging import Offset
from veridict.server.web.frame import InMatter
from veridict.server.web.pages.export.contracts import find_contracts
from veridict.server.web.pages.export.shelves import shelves_for
from veridict.service.board.deal import has_profile
from veridict.service.discussion.raised import count_raised
from veridict.service.results.current import conclusion_of
from veridict.service.results.lag import lag_of

router = APIRouter()


@router.get("/matters/{matter_id}/export")
def export(
    matter: InMatter,
    request: Request,
    q: Annotated[str, Query(max_length=200)] = "",
    offset: Offset = 0,
) -> HTMLResponse:
    permit = matter.permit
    conclusion = conclusion_of(permit.service, permit.matter)
    concluded = conclusion.contents.deliverables if conclusion else ()
    has_deal = has_profile(permit)
    return matter.render(
        "export/page.html",
        lag=lag_of(permit, conclusion),
        shelves=shelves_for(concluded, has_deal=has_deal, has_raised=count_raised(permit) > 0),
        contracts=find_contracts(conclusion, q, offset) if conclusion else None,
        always_masked=permit.service.settings.mask_exports,
        url=request.url,
    )
