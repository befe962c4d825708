"""Signing in at the firm's OpenID Connect issuer."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect
from pydantic import ValidationError

from tests.support.issuer import CLIENT_ID, CLIENT_SECRET, LoopbackIssuer, SigningKey
from tests.support.serving import serving
from veridict.service.settings import ServiceSettings
from veridict.store.firm.audit import AuditFilter, AuditLog
from veridict.store.firm.moments import now
from veridict.store.firm.users import Users

ME = "/api/v1/me"


@pytest.fixture(scope="module")
def issuer():
    with LoopbackIssuer() as issuer:
        yield issuer


@pytest.fixture(scope="module")
def served(tmp_path_factory, issuer):
    with serving(tmp_path_factory.mktemp("firm"), **issuer.sign_in_settings) as served:
        yield served


@pytest.fixture(autouse=True)
def newcomer(issuer):
    issuer.person, issuer.profile, issuer.down = {"subject": uuid4().hex}, {}, False


def approved(issuer, client, **params):
    """The URL with which the issuer sends this client back."""
    sent = client.get("/sign-in/firm", params=params, follow_redirects=False)
    return issuer.approve(sent.headers["location"])


def come_back(client, url):
    return client.get(url, follow_redirects=False)


def test_a_lawyer_goes_to_the_issuer_and_back_to_the_page_asked_for(issuer, site, visitor):
    issuer.person |= {"name": "Jane <script>alert(1)</script> Doe"}
    guest = visitor()
    page = guest.go("/account?from=mail")
    guest.assert_accessible()
    page.get_by_role("link", name="Sign in with your firm's account").click()
    page.goto(page.url.replace("127.0.0.1", "localhost", 1))  # Another site, as a real one is.
    page.get_by_role("link", name="Approve").click()

    expect(page).to_have_url(f"{site}/account?from=mail")
    expect(page.get_by_label("Your name")).to_have_value(issuer.person["name"])
    assert [cookie["name"][:16] for cookie in guest.context.cookies()] == ["veridict_session"]


def test_an_answer_counts_once_and_only_in_the_browser_that_asked(served, issuer):
    asking, other, since = served.client(), served.client(), now()
    url = approved(issuer, asking, next="//other.invalid")
    cookies = dict(asking.cookies)
    assert come_back(other, url).status_code == 401
    approved(issuer, other)
    assert "begun elsewhere" in come_back(other, url).text
    assert come_back(asking, url).headers["location"] == "/matters"
    replaying = served.client()
    replaying.cookies.update(cookies)
    assert come_back(replaying, url).status_code == 401

    entries, _ = AuditLog(served.service.engine).read(AuditFilter(since=since), 0, 9)
    results = [each.result for each in entries if each.details == {"by": "issuer"}]
    assert results == ["refused", "refused", "success", "refused"]
    assert [each.get(ME).status_code for each in (asking, other, replaying)] == [200, 401, 401]


def test_a_stolen_code_is_no_use_with_the_thiefs_own_state(served, issuer):
    thief = served.client()
    code, state = approved(issuer, served.client()), approved(issuer, thief)
    assert come_back(thief, f"{code.partition('&')[0]}&{state.partition('&')[2]}").is_client_error
    assert thief.get(ME).status_code == 401


@pytest.mark.parametrize(
    "claims",
    [
        *({"nonce": "another"}, {"nonce": None}, {"aud": "another"}, {"azp": "another"}),
        *({"aud": [CLIENT_ID, "another"]}, {"iss": "https://other.invalid"}, {"lasts": -99}),
        {"key": SigningKey()},
    ],
)
def test_a_wrong_id_token_signs_nobody_in(served, issuer, claims):
    client = served.client()
    issuer.person |= claims
    answer = come_back(client, approved(issuer, client))
    assert (answer.status_code, 'role="alert"' in answer.text) == (401, True)
    assert client.get(ME).status_code == 401


def test_a_refusal_an_outage_and_a_disabled_user_are_explained(served, issuer):
    client = served.client()
    denied = approved(issuer, client).replace("code=", "error=access_denied&error_description=")
    assert "did not let you in" in come_back(client, denied).text

    come_back(client, approved(issuer, client))
    Users(served.service.engine).change(client.get(ME).json()["id"], disabled=True)
    assert "disabled" in come_back(client, approved(issuer, client)).text

    url, issuer.down = approved(issuer, client), True
    assert "is not answering" in come_back(client, url).text


@pytest.mark.parametrize("same_subject", [True, False])
def test_a_registered_colleague_is_known_by_the_issuers_profile(served, issuer, same_subject):
    email, client = f"{uuid4().hex}@firm.example", served.client()
    registered = served.person(email=email)
    subject = issuer.person["subject"] if same_subject else "another"
    issuer.profile = {"sub": subject, "email": email, "email_verified": True}
    come_back(client, approved(issuer, client))
    assert (client.get(ME).json()["id"] == registered.id) is same_subject


@pytest.mark.parametrize("secret", [CLIENT_SECRET, None])
def test_an_issuer_may_take_the_secret_in_the_form_or_have_none(tmp_path, secret):
    with LoopbackIssuer() as issuer:
        issuer.client_secret, issuer.auth_methods = secret, ["client_secret_post", "none"]
        with serving(tmp_path, **issuer.sign_in_settings) as served:
            client = served.client()
            come_back(client, approved(issuer, client))
            assert client.get(ME).is_success


def test_strangers_cannot_make_us_hammer_a_silent_issuer(tmp_path):
    with LoopbackIssuer() as issuer, serving(tmp_path, **issuer.sign_in_settings) as served:
        issuer.down = True
        assert [served.client().get("/sign-in/firm").status_code for _ in "123"] == [503] * 3
        assert len(issuer.requests) == 1


def test_without_an_audience_no_token_is_a_bearer(served, issuer):
    for audience in (CLIENT_ID, "", []):
        assert served.client(issuer.token(aud=audience)).get(ME).status_code == 401


def test_a_client_needs_an_issuer():
    with pytest.raises(ValidationError, match="VERIDICT_OIDC_ISSUER and VERIDICT_OIDC_CLIENT_ID"):
        ServiceSettings(oidc_client_id=CLIENT_ID)
