"""One's own name and keys."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from veridict.server.guards import Caller, TheService
from veridict.server.web.keyring import keyring_of
from veridict.server.web.rendering import render

router = APIRouter()


@router.get("/account")
def account_page(service: TheService, caller: Caller) -> HTMLResponse:
    return render("account.html", user=caller.user, ring=keyring_of(service, caller, caller.user))
