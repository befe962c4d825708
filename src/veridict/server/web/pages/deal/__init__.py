"""The deal: who is buying whom, how and when, and the files that go with it."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, PlainTextResponse

from veridict.deal.playbook import default_playbook_text
from veridict.server.web.frame import InMatter
from veridict.server.web.pages.deal.form import FILES, STRUCTURES, form_of
from veridict.service.board.deal import deal_of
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
    )


@router.get("/matters/{matter_id}/deal/playbook")
def standard_playbook(matter: InMatter) -> PlainTextResponse:
    """Named as text, so that it opens in an editor that every computer has."""
    saved_as = {"content-disposition": 'attachment; filename="playbook.txt"'}
    return PlainTextResponse(default_playbook_text(), headers=saved_as)
