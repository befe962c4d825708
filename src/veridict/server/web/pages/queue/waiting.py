"""The review queue."""

from dataclasses import dataclass

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from veridict.server.paging import Offset
from veridict.server.web.frame import InMatter
from veridict.server.web.pages.queue.lines import key_of, line_of, named_by
from veridict.server.web.pages.queue.places import place_in
from veridict.service.board.listing import count_pressing
from veridict.service.board.snapshot import Board
from veridict.service.discussion.agenda import Agenda, Share
from veridict.service.discussion.raised import PAPER
from veridict.service.refusals import NotReady
from veridict.service.uploads.stages import is_reviewing

router = APIRouter()


@dataclass(frozen=True, slots=True)
class Progress:
    decided: int
    waiting: int
    pressing: int
    unread: int
    """Files that could not be read, counted only once nothing waits."""
    has_deal: bool


@router.get("/matters/{matter_id}/queue")
def queue_page(
    request: Request, matter: InMatter, show: Share = Share.ALL, offset: Offset = 0, at: str = ""
) -> HTMLResponse:
    try:
        agenda = Agenda(matter.permit)
    except NotReady:
        return matter.render("queue/queue.html", place=None)
    position = agenda.position_of(show, *named) if (named := named_by(at)) else None
    place = place_in(agenda.shares[show], lambda placed: key_of(placed[1]), offset, position)
    items = agenda.items(show, place.offset, place.limit)
    return matter.render(
        "queue/queue.html",
        place=place,
        reading=is_reviewing(matter.permit),
        url=request.url.remove_query_params("at"),
        show=show,
        counts={share: len(listed) for share, listed in agenda.shares.items()},
        lines=[line_of(item, agenda.board, matter.url) for item in items],
        progress=_progress(agenda.board),
        paper=PAPER,
    )


def _progress(board: Board) -> Progress:
    return Progress(
        decided=sum(-1 if entry.withdraws else 1 for entry in board.log),
        waiting=len(board.queue),
        pressing=count_pressing(board.queue),
        unread=0 if board.queue else sum(bool(row.unreadable) for row in board.rows.values()),
        has_deal=board.setting.deal is not None,
    )
