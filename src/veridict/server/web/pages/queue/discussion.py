"""The discussion of one subject, as a part of its panel."""

from dataclasses import asdict

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from veridict.server.routes.discussion import Named
from veridict.server.web.frame import InMatter
from veridict.service.discussion.reading import discussion_of, team_of

router = APIRouter()


@router.get("/matters/{matter_id}/discussion")
def discussion_part(matter: InMatter, subject: Named) -> HTMLResponse:
    permit = matter.permit
    return matter.render(
        "queue/discussion.html",
        subject=asdict(subject),
        discussion=discussion_of(permit, subject),
        team=sorted(team_of(permit), key=lambda each: (each.id != permit.user.id, each.name)),
    )
