"""The grid: contracts by provisions."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from veridict.answers.columns.defining import LONGEST_NAME
from veridict.server.web.frame import InMatter
from veridict.server.web.pages.grid.address import LONGEST_SEARCH, address_of
from veridict.server.web.pages.grid.headings import usual_provisions
from veridict.server.web.pages.grid.labels import ANSWER_TYPES
from veridict.server.web.pages.grid.menus import groups_of, menu_of
from veridict.server.web.pages.grid.table import table_of
from veridict.service.board.sheet import sheet_of, work_under_way
from veridict.service.refusals import NotReady
from veridict.store.firm.jobs import Kind

router = APIRouter(prefix="/matters/{matter_id}/grid")


@router.get("")
def grid(matter: InMatter, request: Request) -> HTMLResponse:
    # Asked first, or a column whose job has just ended would seem to have failed.
    work, table = work_under_way(matter.permit), None
    if sheet := sheet_of(matter.permit):
        table = table_of(matter.permit, sheet, address_of(request.query_params, sheet), bool(work))
    return matter.render(
        "grid/page.html",
        table=table,
        is_reviewing=Kind.ANALYSIS in work,
        longest_search=LONGEST_SEARCH,
        longest_name=LONGEST_NAME,
        answer_types=ANSWER_TYPES,
    )


@router.get("/menu")
def menu(matter: InMatter, request: Request, of: str = "columns") -> HTMLResponse:
    work = work_under_way(matter.permit)
    if (sheet := sheet_of(matter.permit)) is None:
        raise NotReady("No review of this matter has finished yet.")
    view = address_of(request.query_params, sheet).view
    if of == "columns":
        usual = usual_provisions()
        return matter.render("grid/chooser.html", view=view, groups=groups_of(view), usual=usual)
    offered = menu_of(of, view, sheet)
    return matter.render("grid/menu.html", view=view, menu=offered, is_busy=bool(work))
