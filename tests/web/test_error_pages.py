"""A browser that goes to a page is told in words why it was refused. All others get JSON."""

import pytest
from playwright.sync_api import expect

from veridict.server.web.pages import account
from veridict.service.refusals import NotReady
from veridict.store.errors import Unreachable

PAGE = {"Accept": "text/html,*/*"}


@pytest.fixture
def fail_with(monkeypatch):
    def arrange(error):
        def fail(*_):
            raise error

        monkeypatch.setattr(account, "keyring_of", fail)

    return arrange


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/nowhere", 404, "Nothing is here"),
        (f"/matters/{'0' * 32}/grid", 404, "There is no such matter."),
        ("/admin", 403, "Only an administrator"),
        ("/account?q=%00", 422, "This page cannot be shown"),
    ],
)
def test_a_navigation_gets_a_page_and_a_fetch_gets_json(served, path, status, words):
    client = served.person().client
    page = client.get(path, headers=PAGE)
    assert (page.status_code, words in page.text, "openapi" in page.text) == (status, True, False)
    assert "script-src 'self'" in page.headers["content-security-policy"]
    for headers in ({}, PAGE | {"X-Requested-With": "veridict"}):
        answer = client.get(path, headers=headers)
        assert (answer.status_code, list(answer.json())) == (status, ["error"])


@pytest.mark.parametrize("path", ["/api/v1/me", "/api/v1/nowhere", "/api/v1", "/metrics"])
def test_what_is_for_programs_stays_json_in_a_browser(served, path):
    assert list(served.client().get(path, headers=PAGE).json()) == ["error"]


@pytest.mark.parametrize(("kind", "status"), [(KeyError, 500), (Unreachable, 503)])
def test_a_fault_shows_its_reference_and_nothing_of_itself(served, fail_with, kind, status):
    fail_with(kind("Pellwick shall pay"))
    page = served.person().client.get("/account", headers=PAGE)
    assert page.status_code == status
    assert f"<code>{page.headers['x-request-id']}</code>" in page.text
    assert "Pellwick" not in page.text


def test_a_page_that_is_not_ready_opens_by_itself(served, visitor, fail_with, monkeypatch):
    fail_with(NotReady("<script>alert(1)</script> is being read.", retry_after=1))
    guest = visitor(served.person().key)
    guest.expect_refusal(409)
    page = guest.go("/account")
    expect(page.get_by_text("<script>alert(1)</script> is being read.")).to_be_visible()
    guest.assert_accessible()
    monkeypatch.undo()
    expect(page.get_by_role("heading", name="Your account")).to_be_visible()
