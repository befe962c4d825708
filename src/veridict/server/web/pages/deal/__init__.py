"""The deal: who is buying whom, how and when, and the files that go with it."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from veridict.server.web.frame import InMatter
from veridict.server.web.pages.deal.form import FILES, STRUCTURES, form_of
from veridict.service.board.deal import deal_of
from veridict.service.matters import standing_of
from veridict.service.uploads.stages import headway_of
from veridict.service.uploads.targets import candidates_of

router = APIRouter()


@router.get("/matters/{matter_id}/deal")
def deal_page(matter: InMatter, saved: bool = False) -> HTMLResponse:
    permit = matter.permit
    headway, deal = headway_of(permit), deal_of(permit)
    known = (*deal.profile.target, *deal.profile.subsidiaries) if deal.profile else ()
    return matter.render(
        "deal/page.html",
        deal=deal,
        form=form_of(deal.profile, matter.name),
        structures=STRUCTURES,
        kinds=FILES,
        candidates=candidates_of(permit, known),
        stage=headway.stage,
        saved=saved,
        on_hold=standing_of(permit).registration.legal_hold,
    )
