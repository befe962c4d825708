"""Signing in at the firm's issuer: OpenID Connect's authorization code flow, with PKCE."""

import hashlib
import hmac
import secrets
import time
from base64 import urlsafe_b64encode
from dataclasses import dataclass, field
from math import inf
from threading import Lock
from typing import Any
from urllib.parse import quote

import httpx
import structlog

from veridict.service.access.issuer import FRESH_SECONDS, PAUSE_SECONDS, identity_in, issuer_of
from veridict.service.access.principals import Principal, in_good_standing, user_for
from veridict.service.context import Service
from veridict.service.refusals import NotFound, NotSignedIn, Unavailable
from veridict.service.settings.access import trusted_url

_TIMEOUT_SECONDS = 10
_SILENT = "Your firm's sign-in service is not answering. Try again shortly."
_FAILURES = (httpx.HTTPError, httpx.InvalidURL, ValueError, KeyError, TypeError)

_log = structlog.get_logger(__name__)


@dataclass(frozen=True, slots=True)
class Attempt:
    """All follows from a secret that only the browser keeps, so any server can finish it."""

    secret: str = field(default_factory=lambda: secrets.token_urlsafe(32), repr=False)

    @property
    def state(self) -> str:
        return self._derive("state")

    @property
    def nonce(self) -> str:
        return self._derive("nonce")

    @property
    def verifier(self) -> str:
        return self._derive("verifier")

    def _derive(self, purpose: str) -> str:
        return hmac.digest(self.secret.encode(), purpose.encode(), "sha256").hex()


@dataclass(frozen=True, slots=True)
class _Endpoints:
    authorization: str
    token: str
    userinfo: str | None
    takes_basic: bool

    @classmethod
    def of(cls, document: dict[str, Any]) -> "_Endpoints":
        methods = document.get("token_endpoint_auth_methods_supported")
        userinfo = document.get("userinfo_endpoint")
        return cls(
            trusted_url(str(document["authorization_endpoint"])),
            trusted_url(str(document["token_endpoint"])),
            trusted_url(str(userinfo)) if userinfo else None,
            not methods or "client_secret_basic" in methods,
        )


class CodeFlow:
    def __init__(self, service: Service) -> None:
        if not service.settings.oidc_client_id:
            raise NotFound("This server signs people in with keys only.")
        self._service = service
        self._client_id = service.settings.oidc_client_id
        self._discovering = Lock()
        self._known: _Endpoints | None = None
        self._due = -inf

    def begin(self, attempt: Attempt, callback: str) -> str:
        """Where to send the browser."""
        challenge = urlsafe_b64encode(hashlib.sha256(attempt.verifier.encode()).digest())
        query = {
            "response_type": "code",
            "scope": "openid profile email",
            "client_id": self._client_id,
            "redirect_uri": callback,
            "state": attempt.state,
            "nonce": attempt.nonce,
            "code_challenge": challenge.decode().rstrip("="),
            "code_challenge_method": "S256",
        }
        return str(httpx.URL(self._endpoints().authorization).copy_merge_params(query))

    def finish(self, attempt: Attempt, callback: str, state: str, code: str) -> Principal:
        if not (attempt.secret and hmac.compare_digest(attempt.state.encode(), state.encode())):
            raise NotSignedIn("That sign-in took too long, or was begun elsewhere. Try again.")
        if not code:
            raise NotSignedIn("Your firm's sign-in service did not let you in.")
        id_token, access_token = self._redeem(code, attempt, callback)
        claims = issuer_of(self._service).claims(id_token, self._client_id)
        sole = claims["aud"] in (self._client_id, [self._client_id])
        party = claims.get("azp", self._client_id if sole else None)
        if claims.get("nonce") != attempt.nonce or party != self._client_id:
            raise NotSignedIn("Your firm's answer was meant for another sign-in. Try again.")
        if not {"name", "email", "email_verified"} <= claims.keys():
            claims |= self._profile(claims["sub"], access_token)
        return in_good_standing(Principal(user_for(self._service, identity_in(claims))))

    def _redeem(self, code: str, attempt: Attempt, callback: str) -> tuple[str, str]:
        endpoints, secret = self._endpoints(), self._service.settings.oidc_client_secret
        form = {
            "grant_type": "authorization_code",
            "code": code,
            "redirect_uri": callback,
            "code_verifier": attempt.verifier,
        }
        basic = None
        if secret and endpoints.takes_basic:
            basic = quote(self._client_id, safe=""), quote(secret.get_secret_value(), safe="")
        else:
            form["client_id"] = self._client_id
            form |= {"client_secret": secret.get_secret_value()} if secret else {}
        try:
            answer = httpx.post(endpoints.token, data=form, auth=basic, timeout=_TIMEOUT_SECONDS)
            if answer.is_client_error:
                _log.warning("issuer_refused_code", status=answer.status_code)
                raise NotSignedIn(
                    "Your firm's sign-in service would not confirm who you are. "
                    "If that happens again, tell your administrator."
                )
            tokens = answer.raise_for_status().json()
            return str(tokens["id_token"]), str(tokens.get("access_token"))
        except _FAILURES as error:
            _log.warning("issuer_unavailable", cause=type(error).__name__)
            raise Unavailable(_SILENT, retry_after=PAUSE_SECONDS) from None

    def _profile(self, subject: str, access_token: str) -> dict[str, Any]:
        """Some issuers keep the name and the address out of the id token."""
        if not (url := self._endpoints().userinfo):
            return {}
        bearer = {"Authorization": f"Bearer {access_token}"}
        try:
            told = (
                httpx.get(url, headers=bearer, timeout=_TIMEOUT_SECONDS).raise_for_status().json()
            )
            if told["sub"] != subject:
                raise ValueError
        except _FAILURES as error:
            _log.warning("issuer_gave_no_profile", cause=type(error).__name__)
            return {}
        profile = {"name": told["name"]} if "name" in told else {}
        if "email_verified" in told:  # One answer's word must not vouch for the other's address.
            profile |= {"email": told.get("email"), "email_verified": told["email_verified"]}
        return profile

    def _endpoints(self) -> _Endpoints:
        """Kept for a while, found or not, or any stranger could make us hammer the issuer."""
        with self._discovering:
            if time.monotonic() >= self._due:
                try:
                    self._known = _Endpoints.of(issuer_of(self._service).discovery())
                    self._due = time.monotonic() + FRESH_SECONDS
                except _FAILURES as error:
                    _log.warning("issuer_unavailable", cause=str(error))
                    self._due = time.monotonic() + PAUSE_SECONDS
            if self._known is None:
                raise Unavailable(_SILENT, retry_after=PAUSE_SECONDS)
            return self._known
