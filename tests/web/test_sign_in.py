"""Signing in and out, and a session that ends under an open page."""

import pytest
from playwright.sync_api import expect

from veridict.service.access.link import SignInLink
from veridict.store.firm.sessions import Sessions
from veridict.store.firm.users import FirmRole


def use_key(page, key):
    page.locator("#key-form input").fill(key)
    page.keyboard.press("Enter")


def test_the_front_door_is_open_to_strangers_and_leads_others_to_their_matters(served):
    stranger, known = served.client().get("/"), served.person().client
    assert (stranger.status_code, "<h1>Sign in</h1>" in stranger.text) == (200, True)
    assert known.get("/", follow_redirects=False).headers["location"] == "/matters"
    assert "Your session has ended" not in stranger.text
    stale = served.client().get("/", headers={"Cookie": "veridict_session_80=old"})
    assert "Your session has ended" in stale.text


@pytest.mark.parametrize(
    "elsewhere",
    [
        *("//other.invalid", "/\\other.invalid", "/\t/other.invalid", "https://other.invalid"),
        *("javascript:alert(1)", " //other.invalid", "/a\r\nSet-Cookie: b=c", "/a\n", ""),
    ],
)
def test_signing_in_leads_to_no_other_site(served, elsewhere):
    asked = {"params": {"next": elsewhere}, "follow_redirects": False}
    assert served.person().client.get("/", **asked).headers["location"] == "/matters"
    assert 'data-wanted="/matters"' in served.client().get("/", **asked).text


def test_a_stranger_signs_in_gets_the_page_asked_for_and_signs_out(served, site, visitor):
    jane, guest = served.person(), visitor()
    guest.expect_refusal(401)
    page = guest.go("/account?q=a%26b+%C3%A9#keys")
    use_key(page, "vk_wrong")
    expect(page.get_by_role("alert")).to_contain_text("not valid")
    guest.assert_accessible()

    use_key(page, jane.key)
    expect(page).to_have_url(f"{site}/account?q=a%26b+%C3%A9#keys")
    assert page.evaluate("document.cookie") == ""

    page.locator("summary", has_text="Jane Doe").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    assert guest.context.cookies() == []


def test_what_was_typed_outlasts_a_session_and_is_sent(served, visitor):
    jane = served.person()
    guest = visitor(jane.key)
    guest.expect_refusal(401)
    page = guest.go("/account")
    page.get_by_label("Your name").fill("Jane Major")
    Sessions(served.service.engine).end_all_of(jane.id)

    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Not now").click()
    expect(page.get_by_role("alert")).to_have_text("Your session has ended. Sign in again.")
    page.get_by_role("button", name="Signed out").click()
    expect(page.get_by_role("dialog", name="Your session has ended")).to_be_visible()
    guest.assert_accessible()
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Save").click()
    use_key(page, jane.key)
    expect(page.locator("summary", has_text="Jane Major")).to_be_visible()


def test_what_one_person_typed_is_not_sent_in_anothers_name(served, visitor):
    jane, john = served.person(), served.person("John Roe")
    guest = visitor(jane.key)
    guest.expect_refusal(401)
    page = guest.go("/account")
    page.get_by_label("Your name").fill("Jane Major")
    Sessions(served.service.engine).end_all_of(jane.id)
    page.get_by_role("button", name="Save").click()
    use_key(page, john.key)
    expect(page.get_by_label("Your name")).to_have_value("John Roe")


def test_a_matters_page_notices_by_itself_and_is_live_again_from_another_tab(served, visitor):
    jane = served.person()
    matter = jane.client.post("/api/v1/matters", json={"name": "Heron"}).json()["id"]
    guest = visitor(jane.key)
    guest.expect_refusal(401)
    with guest.page.expect_websocket():
        page = guest.go(f"/matters/{matter}")
    Sessions(served.service.engine).end_all_of(jane.id)
    dialog = page.get_by_role("dialog", name="Your session has ended")
    expect(dialog).to_be_visible()

    with page.expect_websocket():
        guest.sign_in(jane.key)
        guest.context.new_page().goto("/account")
    expect(dialog).to_have_count(0)
    expect(page.locator("#signed-out")).to_be_hidden()
    # Chromium logs a refused handshake, if the session ended before the first.
    guest.troubles[:] = [each for each in guest.troubles if "WebSocket connection" not in each]


def test_a_laptops_link_works_once(served, site, visitor):
    served.person("Ada Stiles", FirmRole.ADMIN)
    link, guest = f"/sign-in#{served.service.part(SignInLink).offer()}", visitor()
    guest.expect_refusal(401)
    for _ in range(2):  # A second click on it does no harm.
        expect(guest.go(link)).to_have_url(f"{site}/matters")
    expect(guest.page.locator("summary", has_text="Ada Stiles")).to_be_visible()

    guest.context.clear_cookies()
    expect(guest.go(link).get_by_role("alert")).to_contain_text("has been used")
    assert guest.page.url == f"{site}/sign-in"
