"""Each route finds a subject, and the subject chooses its template."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from veridict.deal.decisions.records import Topic
from veridict.results.cells import Cell
from veridict.results.columns import ColumnCell
from veridict.results.deal import RedFlag
from veridict.results.families import Member
from veridict.results.positions import Position
from veridict.server.web.frame import InMatter, MatterFrame
from veridict.server.web.pages.panel import advice, cell, column, family, member
from veridict.server.web.pages.panel.heading import gone_view
from veridict.server.web.pages.panel.links import Links
from veridict.service.board import examining
from veridict.service.board.examining import Dossier, Examined
from veridict.service.board.subjects import Subject

router = APIRouter(prefix="/matters/{matter_id}/panel")


@router.get("")
def subject_panel(
    matter: InMatter,
    topic: Topic = Topic.ACTION,
    family_id: str = "",
    document_id: str = "",
    key: str = "",
    number: int | None = None,
) -> HTMLResponse:
    """`number` picks one of several stale decisions on a subject that has gone."""
    subject = Subject(topic, family_id or None, document_id or None, key or None)
    return _panel(matter, examining.examine(matter.permit, subject), number)


@router.get("/families/{family_id}")
def family_panel(matter: InMatter, family_id: str) -> HTMLResponse:
    return _panel(matter, examining.examine_family(matter.permit, family_id))


@router.get("/families/{family_id}/cells/{provision}")
def cell_panel(
    matter: InMatter, family_id: str, provision: str, document_id: str = ""
) -> HTMLResponse:
    found = examining.examine_cell(matter.permit, family_id, provision, document_id or None)
    return _panel(matter, found)


@router.get("/families/{family_id}/columns/{column_id}")
def column_panel(matter: InMatter, family_id: str, column_id: str) -> HTMLResponse:
    return _panel(matter, examining.examine_column(matter.permit, family_id, column_id))


def _panel(matter: MatterFrame, found: Dossier, number: int | None = None) -> HTMLResponse:
    links = Links(matter.url, found.detail)

    def shown(template: str, view: object) -> HTMLResponse:
        return matter.render(f"panel/{template}.html", view=view, row=found.row, links=links)

    if found.row.unreadable:
        return shown("unread", None)
    if not isinstance(found, Examined):
        return shown("family", family.view_of(found, links))
    match found.thing:
        case Cell() as thing:
            return shown("cell", cell.view_of(matter.permit, found, thing, links))
        case ColumnCell() as thing:
            return shown("column", column.view_of(matter.permit, found, thing, links))
        case Position() as thing:
            return shown("action", advice.action_view(found, thing, links))
        case RedFlag() as thing:
            return shown("flag", advice.flag_view(found, thing, links))
        case Member() as thing:
            return shown("member", member.view_of(found, thing, links))
        case None:
            return shown("gone", gone_view(found, links, number))
