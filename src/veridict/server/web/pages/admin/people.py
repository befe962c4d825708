"""The firm's users, and each one's keys."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from veridict.server.guards import Administering, TheService
from veridict.server.paging import Paging
from veridict.server.web.keyring import keyring_of
from veridict.server.web.rendering import render
from veridict.service.access.accounts import list_users, user_by_id

router = APIRouter()


@router.get("/admin")
def people_page(
    request: Request, service: TheService, admin: Administering, window: Paging, q: str = ""
) -> HTMLResponse:
    people = window.of(list_users(service, admin, q))
    return render(
        "admin/people.html", user=admin.user, people=people, q=q, url=request.url, window=window
    )


@router.get("/admin/users/{user_id}")
def person_page(service: TheService, admin: Administering, user_id: str) -> HTMLResponse:
    person = user_by_id(service, user_id)
    ring = keyring_of(service, admin, person)
    return render("admin/person.html", user=admin.user, person=person, ring=ring)
