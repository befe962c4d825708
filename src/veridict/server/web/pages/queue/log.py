"""The review log: who decided what, and when."""

from dataclasses import asdict, dataclass

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from veridict.server.paging import Offset
from veridict.server.web.frame import InMatter
from veridict.server.web.pages.panel.links import panel_url
from veridict.server.web.pages.queue.places import PAGE
from veridict.service.board.listing import Listed
from veridict.service.board.log import Reviewable, list_reviewable
from veridict.service.refusals import NotReady

router = APIRouter()


@dataclass(frozen=True, slots=True)
class LogLine:
    shown: Reviewable
    panel: str | None
    withdrawal: dict[str, object] | None
    """The body of the request that takes it back."""


@router.get("/matters/{matter_id}/queue/log")
def log_page(request: Request, matter: InMatter, offset: Offset = 0) -> HTMLResponse:
    try:
        listed = list_reviewable(matter.permit, offset, PAGE)
    except NotReady:
        listed = Listed([], 0)
    return matter.render(
        "queue/log.html",
        lines=[_line(each, matter.url) for each in listed.items],
        url=request.url,
        offset=offset,
        limit=PAGE,
        total=listed.total,
    )


def _line(shown: Reviewable, matter_url: str) -> LogLine:
    subject, number = shown.entry.subject, shown.entry.number
    named = {"subject": asdict(subject), "version": shown.version, "number": number}
    return LogLine(
        shown=shown,
        panel=panel_url(matter_url, subject) if subject.family_id else None,
        withdrawal={"ruling": "withdraw", **named} if shown.version else None,
    )
