"""What the picker of contracts and documents shows as one types."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse

from veridict.server.web.frame import InMatter
from veridict.service.choices import Among, choices_in

router = APIRouter()


@router.get("/matters/{matter_id}/choices")
def choices(
    matter: InMatter, among: Among = Among.CONTRACTS, q: Annotated[str, Query(max_length=500)] = ""
) -> HTMLResponse:
    return matter.render("citing/choices.html", choices=choices_in(matter.permit, among, words=q))
