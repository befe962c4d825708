"""The viewer, and the parts of a document that it fetches as they come into view."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import HTMLResponse

from veridict.documents.model import Span
from veridict.server.downloads import patiently
from veridict.server.guards import Reviewing, Viewing
from veridict.server.web.frame import InMatter
from veridict.server.web.pages.source.views import page_view, viewer_of
from veridict.server.web.rendering import render
from veridict.service.sources.adding import target_of
from veridict.service.sources.opening import open_document
from veridict.service.sources.pages import picture_of
from veridict.service.sources.typesetting import STRETCH, paragraphs

router = APIRouter(prefix="/matters/{matter_id}/documents/{document_id}")

_MOST_MATCHES = 1_000


@dataclass(frozen=True, slots=True)
class Matches:
    spans: list[Span]
    more: bool


@router.get("")
def whole_page(matter: InMatter, document_id: str) -> HTMLResponse:
    """The script reads `start` and `end` from the address."""
    return matter.render("source/whole.html", viewer=viewer_of(matter, document_id))


@router.get("/viewer")
def in_dock(matter: InMatter, document_id: str) -> HTMLResponse:
    return matter.render("source/viewer.html", viewer=viewer_of(matter, document_id), docked=True)


@router.get("/pages/{page}")
async def page_with_words(permit: Viewing, document_id: str, page: int) -> HTMLResponse:
    return await patiently(
        lambda: render("source/page.html", view=page_view(permit, document_id, page))
    )


@router.get("/pages/{page}/picture")
async def picture(permit: Viewing, document_id: str, page: int) -> Response:
    data = await patiently(lambda: picture_of(permit, open_document(permit, document_id), page))
    return Response(data, media_type="image/webp")


@router.get("/text")
def stretch_of_text(
    permit: Viewing,
    document_id: str,
    start: Annotated[int, Query(ge=0)] = 0,
    end: Annotated[int, Query(ge=0)] = STRETCH,
) -> HTMLResponse:
    opened, span = open_document(permit, document_id), Span(start, min(end, start + STRETCH))
    length = len(opened.document.text)
    last_pages = opened.page_starts.get(length, ()) if span.end >= length else ()
    return render("source/stretch.html", paragraphs=paragraphs(opened, span), last_pages=last_pages)


@router.get("/matches")
def matches(
    permit: Viewing, document_id: str, q: Annotated[str, Query(max_length=200)] = ""
) -> Matches:
    found = open_document(permit, document_id).searchable.find(q, _MOST_MATCHES + 1)
    return Matches(found[:_MOST_MATCHES], more=len(found) > _MOST_MATCHES)


@router.get("/provisions/{provision}")
def cell_to_add_to(permit: Reviewing, document_id: str, provision: str) -> HTMLResponse:
    return render("source/target.html", target=target_of(permit, document_id, provision))
