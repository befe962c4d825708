"""Signing in: with a key, by a laptop's link, or at the firm's issuer."""

from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import quote, unquote

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from veridict.server.cookies import SESSION, Cookie, start_session
from veridict.server.guards import TheService, address_of, admit, credential_of
from veridict.server.origins import own_url
from veridict.server.web.rendering import render
from veridict.server.web.returning import Wanted, own_page
from veridict.service.access.admission import counting_strays
from veridict.service.access.auditing import note, taking_notes
from veridict.service.access.code_flow import Attempt, CodeFlow
from veridict.service.access.link import SignInLink
from veridict.service.access.sessions import holder_of
from veridict.service.context import Service
from veridict.service.refusals import NotSignedIn, Unavailable

LINK_PAGE = "/sign-in"

_CALLBACK = "/sign-in/callback"
_ATTEMPT = Cookie("veridict_sign_in")
_ATTEMPT_SECONDS = 900

router = APIRouter()


@dataclass(frozen=True, slots=True)
class Ways:
    """Beside a key, which always works."""

    firm: bool
    link: bool

    @classmethod
    def of(cls, service: Service) -> "Ways":
        return cls(bool(service.settings.oidc_client_id), service.part(SignInLink).was_offered)


@router.get("/")
def front_door(request: Request, service: TheService, wanted: Wanted) -> Response:
    had_session = bool(SESSION.read(request))
    if had_session or credential_of(request):
        with suppress(NotSignedIn):
            admit(request)
            return RedirectResponse(wanted, 303)
    return _page(service, wanted, ended=had_session)


@router.get(LINK_PAGE)
def link_page(service: TheService, wanted: Wanted) -> HTMLResponse:
    """Never a redirect, which would carry the link's token along unspent."""
    return _page(service, wanted)


@router.get("/sign-in/again")
def sign_in_again(request: Request, service: TheService) -> HTMLResponse:
    """For an open page: who is signed in, or else a dialog. Asking is not use of the session."""
    user_id = None
    with suppress(NotSignedIn), taking_notes():
        user_id = holder_of(service, SESSION.read(request)).user.id
    return render("sign_in/again.html", user_id=user_id, ways=Ways.of(service))


@router.get("/sign-in/firm")
def go_to_issuer(request: Request, service: TheService, wanted: Wanted) -> Response:
    attempt = Attempt()
    try:
        url = service.part(CodeFlow).begin(attempt, own_url(request) + _CALLBACK)
    except Unavailable as refusal:
        return _page(service, wanted, refusal)
    response = RedirectResponse(url, 303)
    _ATTEMPT.write(request, response, f"{attempt.secret}.{quote(wanted, '')}", _ATTEMPT_SECONDS)
    return response


@router.get(_CALLBACK)
def come_back(request: Request, service: TheService, state: str = "", code: str = "") -> Response:
    flow, callback = service.part(CodeFlow), own_url(request) + _CALLBACK
    secret, _, path = _ATTEMPT.read(request).partition(".")
    wanted = own_page(unquote(path))
    note(by="issuer")
    try:
        with counting_strays(service, address_of(request)):
            principal = flow.finish(Attempt(secret), callback, state, code)
    except (NotSignedIn, Unavailable) as refusal:
        return _page(service, wanted, refusal)
    response = RedirectResponse(wanted, 303)
    _ATTEMPT.clear(request, response)
    start_session(request, response, principal)
    return response


def _page(
    service: Service,
    wanted: str,
    refusal: NotSignedIn | Unavailable | None = None,
    *,
    ended: bool = False,
) -> HTMLResponse:
    return render(
        "sign_in/page.html",
        refusal.status if refusal else 200,
        ways=Ways.of(service),
        wanted=wanted,
        ended=ended,
        trouble=refusal and str(refusal),
    )
