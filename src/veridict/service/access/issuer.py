"""The firm's OAuth 2.0 issuer: its published keys, and the tokens that it signs."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import inf
from threading import Lock
from typing import Any

import httpx
import jwt
import structlog

from veridict.service.access.spelling import email_in, one_line
from veridict.service.context import Service
from veridict.service.refusals import NotSignedIn, Unavailable
from veridict.service.settings.access import AccessSettings, trusted_url
from veridict.store.firm.users import NAME_LENGTH, SUBJECT_LENGTH

FRESH_SECONDS = 300
"""Then the keys are fetched again, so that one which the issuer withdrew stops working."""
STALE_SECONDS = 3600
"""How long the keys last fetched are trusted while the issuer is down."""
PAUSE_SECONDS = 10
"""Between fetches, or any stranger could make us hammer the issuer with unknown key ids."""
LEEWAY_SECONDS = 30
_TIMEOUT_SECONDS = 3

_REASONS: Mapping[type[Exception], str] = {
    jwt.ExpiredSignatureError: "The token has expired.",
    jwt.ImmatureSignatureError: "The token is not valid yet.",
    jwt.InvalidAudienceError: "The token is for another audience.",
    jwt.InvalidIssuerError: "The token is from another issuer.",
    jwt.InvalidAlgorithmError: "The token is signed with an algorithm that is not allowed.",
}

_log = structlog.get_logger(__name__)


@dataclass(frozen=True, slots=True)
class Identity:
    issuer: str
    subject: str
    name: str
    email: str | None
    """Only if the issuer has verified it."""


class Issuer:
    """Safe to share between threads."""

    def __init__(
        self, settings: AccessSettings, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._settings = settings
        self._clock = clock
        self._fetching = Lock()
        self._keys: list[jwt.PyJWK] = []
        self._fetched = self._tried = -inf

    def identity(self, token: str) -> Identity:
        return identity_in(self.claims(token, self._settings.oidc_audience))

    def claims(self, token: str, audience: str | None) -> dict[str, Any]:
        """Of a token that the issuer signed for this audience, and that is in date."""
        try:
            header = jwt.get_unverified_header(token)
            if (algorithm := header.get("alg")) not in self._settings.oidc_algorithms:
                raise jwt.InvalidAlgorithmError
            return jwt.decode(
                token,
                self._key(header.get("kid")).key,
                [algorithm],
                {"require": ["exp", "iss", "aud", "sub"]},
                audience=audience,
                issuer=self._settings.oidc_issuer,
                leeway=LEEWAY_SECONDS,
            )
        # TypeError is for a key of another family than the algorithm's.
        except (jwt.PyJWTError, TypeError, ValueError, OverflowError) as error:
            raise NotSignedIn(_REASONS.get(type(error), "The token is not valid.")) from None

    def discovery(self) -> dict[str, Any]:
        issuer = self._settings.oidc_issuer or ""
        document = _get(f"{issuer.rstrip('/')}/.well-known/openid-configuration")
        if document.get("issuer") != issuer:
            raise ValueError("the discovery document names another issuer")
        return document

    def _key(self, key_id: str | None) -> jwt.PyJWK:
        key = self._cached(key_id)
        due = key is None or self._clock() - self._fetched > FRESH_SECONDS
        # Those who hold a usable key do not queue behind a slow issuer.
        if due and self._fetching.acquire(blocking=key is None):
            try:
                self._refresh()
            finally:
                self._fetching.release()
            key = self._cached(key_id)
        if key:
            return key
        if self._tried > self._fetched:
            raise Unavailable(
                "The token cannot be checked, since its issuer is not answering.",
                retry_after=PAUSE_SECONDS,
            )
        raise NotSignedIn("The token is signed with a key that the issuer does not publish.")

    def _cached(self, key_id: str | None) -> jwt.PyJWK | None:
        keys = self._keys if self._clock() - self._fetched <= STALE_SECONDS else []
        if key_id is None and len(keys) == 1:
            return keys[0]
        return next((key for key in keys if key.key_id == key_id), None)

    def _refresh(self) -> None:
        if self._clock() - self._tried < PAUSE_SECONDS:
            return
        try:
            url = self._settings.oidc_jwks_url or trusted_url(str(self.discovery().get("jwks_uri")))
            published = jwt.PyJWKSet.from_dict(_get(url))
        except (httpx.HTTPError, httpx.InvalidURL, jwt.PyJWTError, ValueError) as error:
            _log.warning("issuer_unavailable", cause=str(error))
            self._tried = self._clock()
        else:
            self._keys = [key for key in published if key.public_key_use in (None, "sig")]
            self._fetched = self._tried = self._clock()


def identity_in(claims: Mapping[str, Any]) -> Identity:
    subject = claims["sub"]
    if not (0 < len(subject) <= SUBJECT_LENGTH and subject.isprintable()):
        raise NotSignedIn("The token's subject is not valid.")
    verified = claims.get("email_verified") in (True, "true")
    email = email_in(str(claims.get("email"))) if verified else None
    name = one_line(str(claims.get("name") or ""), NAME_LENGTH)
    return Identity(claims["iss"], subject, name or (email or subject)[:NAME_LENGTH], email)


def issuer_of(service: Service) -> Issuer:
    return service.part(_issuer)


def _issuer(service: Service) -> Issuer:
    return Issuer(service.settings)


def _get(url: str) -> dict[str, Any]:
    document = httpx.get(url, timeout=_TIMEOUT_SECONDS).raise_for_status().json()
    if not isinstance(document, dict):
        raise ValueError("the answer is not a JSON object")
    return document
