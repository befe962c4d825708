"""The audit: a random sample of settled answers, and the bound that the verdicts support."""

from collections.abc import Sequence
from dataclasses import replace

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from veridict.analysis.provisions import provisions
from veridict.deal.audit.sample import CONFIDENCE, Audit
from veridict.results.certificate import rounded_up
from veridict.server.paging import Offset
from veridict.server.web.frame import InMatter
from veridict.server.web.pages.audit.plot import plot_of
from veridict.server.web.pages.queue.places import Place, place_in
from veridict.service.board.sampling import find_check
from veridict.service.board.worksheet import Drawn, sample_sizes, worksheet_of
from veridict.service.refusals import NotReady

router = APIRouter()

_BOUNDS = (0.10, 0.05, 0.02)


@router.get("/matters/{matter_id}/audit")
def audit_page(
    request: Request, matter: InMatter, offset: Offset = 0, at: str = ""
) -> HTMLResponse:
    try:
        sheet = worksheet_of(matter.permit)
    except NotReady:
        return matter.render("audit/audit.html", sheet=None, sizes=None)
    if sheet is None:
        sizes = sample_sizes(matter.permit, _BOUNDS)
        return matter.render(
            "audit/audit.html", sheet=None, sizes=sizes, usual=Audit().wanted, confidence=CONFIDENCE
        )
    is_paged = "offset" in request.query_params
    place = _place(sheet.checks, offset if is_paged else None, at)
    return matter.render(
        "audit/audit.html",
        sheet=sheet,
        place=place,
        url=request.url.remove_query_params("at"),
        checks=sheet.checks[place.offset : place.offset + place.limit],
        provisions=provisions(),
        plot=plot_of(sheet),
        rounded_up=rounded_up,
    )


@router.get("/matters/{matter_id}/audit/checks/{check_id}")
def check_part(matter: InMatter, check_id: str) -> HTMLResponse:
    check = find_check(matter.permit, check_id)
    return matter.render("audit/check.html", check=check, provision=provisions()[check.provision])


def _place(checks: Sequence[Drawn], offset: int | None, at: str) -> Place:
    """Onward is the next answer with no verdict, going round to those that were skipped."""
    position = next((n for n, each in enumerate(checks) if each.check_id == at), None)
    start = (offset or 0) if position is None else position + 1
    unchecked = [n for n, each in enumerate(checks) if each.verdict is None]
    onward = next((n for n in unchecked if n >= start), next(iter(unchecked), None))
    is_arriving = position is None and offset is None
    place = place_in(
        checks, lambda each: each.check_id, offset or 0, onward if is_arriving else position
    )
    return replace(place, onward=None if onward is None else checks[onward].check_id)
