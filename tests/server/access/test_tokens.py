import time
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import jwt
import pytest
from pydantic import ValidationError

from tests.support.issuer import LoopbackIssuer, SigningKey
from tests.support.serving import serving
from veridict.service.access.issuer import FRESH_SECONDS, PAUSE_SECONDS, STALE_SECONDS, Issuer
from veridict.service.access.principals import authenticate
from veridict.service.refusals import NotSignedIn, Unavailable
from veridict.service.settings import ServiceSettings

ME = "/api/v1/me"


class Clock:
    seconds = 0

    def __call__(self):
        return self.seconds


@pytest.fixture
def own():
    """An issuer that the test may disturb."""
    with LoopbackIssuer() as issuer:
        yield issuer


def checker(issuer, clock=time.monotonic, **settings):
    return Issuer(ServiceSettings(**issuer.settings | settings), clock)


def test_a_newcomer_becomes_one_user_on_no_matter(served, issuer):
    token = issuer.token(uuid4().hex, name="Nia\0 Okafor", role="admin")
    with ThreadPoolExecutor(4) as pool:
        ids = set(pool.map(lambda _: authenticate(served.service, token).user.id, range(4)))
    me = served.client(token).get(ME).json()
    assert ({me["id"]}, me["name"], me["role"], me["key_id"]) == (ids, "Nia Okafor", "user", None)
    assert served.client(token).get("/api/v1/matters").json()["items"] == []


def test_a_registered_colleague_is_claimed_once_and_only_by_a_verified_address(
    served, issuer, admin
):
    body = {"name": "Kim Roe", "email": "kim@firm.example"}
    kim = admin.client.post("/api/v1/users", json=body).json()["id"]

    def who(subject, email="Kim@Firm.example", verified=True):
        token = issuer.token(subject, email=email, email_verified=verified)
        return served.client(token).get(ME).json()["id"]

    assert kim not in (who("a", verified=False), who("b", verified=None), who("c", verified="no"))
    assert who("d", "\N{KELVIN SIGN}im@firm.example") != kim
    assert who("kim") == who("kim", "married@firm.example") == kim
    assert who("a later Kim") != kim
    assert admin.client.post("/api/v1/keys", json={"label": "x", "user_id": kim}).status_code == 403
    admin.client.patch(f"/api/v1/users/{kim}", json={"disabled": True})
    assert served.client(issuer.token("kim")).get(ME).status_code == 401


@pytest.mark.parametrize(
    ("claims", "reason"),
    [
        ({"lasts": -120}, "expired"),
        ({"nbf": 2**33}, "not valid yet"),
        ({"aud": "another-app"}, "another audience"),
        ({"iss": "https://issuer.example"}, "another issuer"),
        *(({name: None}, "not valid") for name in ("exp", "aud", "sub")),
        *(({"sub": subject}, "not valid") for subject in ("", "a\0b", "x" * 256, 7)),
        ({"exp": float("inf")}, "not valid"),
    ],
)
def test_a_wrong_claim_is_refused(issuer, claims, reason):
    with pytest.raises(NotSignedIn, match=reason):
        checker(issuer).identity(issuer.token(**claims))


def test_only_a_published_key_and_an_allowed_algorithm_will_do(own):
    elliptic, rsa, stranger = own.keys[0], SigningKey("RS256"), SigningKey()
    own.keys.append(rsa)
    check, claims = checker(own), own.claims()
    assert check.identity(own.token(key=rsa)).subject == "jane"
    for token in (
        jwt.encode(claims, None, "none", {"kid": rsa.id}),
        jwt.encode(claims, rsa.jwk["n"], "HS256", {"kid": rsa.id}),
        jwt.encode(claims, rsa.private, "RS512", {"kid": rsa.id}),
        jwt.encode(claims, rsa.private, "RS256", {"kid": elliptic.id}),
        jwt.encode(claims, stranger.private, "ES256", {"kid": elliptic.id, "jwk": stranger.jwk}),
        own.token(key=stranger),
        "not.a.token",
    ):
        with pytest.raises(NotSignedIn):
            check.identity(token)


def test_keys_are_fetched_again_when_they_change_but_only_so_often(own):
    check = checker(own, clock := Clock(), oidc_jwks_url=f"{own.url}/keys")
    check.identity(old := own.token())
    clock.seconds += PAUSE_SECONDS
    own.keys.append(SigningKey())
    check.identity(own.token())
    for _ in range(5):
        with pytest.raises(NotSignedIn):
            check.identity(own.token(key=SigningKey()))
    assert own.requests == ["/keys"] * 2
    del own.keys[0]
    clock.seconds += FRESH_SECONDS + 1
    with pytest.raises(NotSignedIn):
        check.identity(old)


def test_known_keys_outlast_an_outage_for_a_while(own):
    check, token = checker(own, clock := Clock()), own.token()
    check.identity(token)
    own.down, clock.seconds = True, FRESH_SECONDS + 1
    assert check.identity(token).subject == "jane"
    clock.seconds = STALE_SECONDS + 1
    with pytest.raises(Unavailable):
        check.identity(token)
    own.down, clock.seconds = False, clock.seconds + PAUSE_SECONDS
    assert check.identity(token).subject == "jane"


def test_an_issuer_that_is_down_gives_503_and_keys_still_work(tmp_path, own):
    own.down = True
    with serving(tmp_path, **own.settings) as served:
        answer = served.client(own.token()).get(ME)
        assert (answer.status_code, answer.headers["Retry-After"]) == (503, str(PAUSE_SECONDS))
        assert served.person().client.get(ME).status_code == 200


def test_a_discovery_document_for_another_issuer_is_not_followed(own):
    document = {"issuer": f"{own.url}/other", "jwks_uri": f"{own.url}/keys"}
    own.pages["/.well-known/openid-configuration"] = lambda: document
    with pytest.raises(Unavailable):
        checker(own).identity(own.token())
    assert "/keys" not in own.requests


@pytest.mark.parametrize(
    "wrong",
    [
        {"oidc_audience": None},
        {"oidc_algorithms": "RS256,HS256"},
        {"oidc_issuer": "http://a.example"},
    ],
)
def test_unsafe_settings_are_refused(issuer, wrong):
    with pytest.raises(ValidationError):
        ServiceSettings(**issuer.settings | wrong)
