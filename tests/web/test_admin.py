"""One's own account, and the administrator's pages."""

import re
from datetime import timedelta

import pytest
from fastapi.routing import iter_route_contexts
from playwright.sync_api import expect

from tests.support.pages import words
from veridict.server.web.audit_words.actions import OTHER_CHANGE, action_in_words
from veridict.store.firm.audit import AuditEntry, AuditLog, EventType, Result
from veridict.store.firm.moments import now
from veridict.store.firm.users import FirmRole, User, Users

HOSTILE = "Mary <script>alert(1)</script> Major"
API = "/api/v1"


@pytest.fixture
def admin(served):
    return served.person("Ada Stiles", FirmRole.ADMIN)


def words_of(person, path, **params):
    answer = person.client.get(path, params=params)
    assert answer.status_code == 200
    return words(answer.text)


def new_matter(person, name):
    return person.client.post(f"{API}/matters", json={"name": name}).json()["id"]


def make_key(page, label):
    page.get_by_role("button", name="Make a key").click()
    page.get_by_role("textbox", name="Label").fill(label)
    page.get_by_role("combobox", name="Expires").select_option("In 30 days")
    page.get_by_role("button", name="Make the key").click()
    expect(page.get_by_label("The new key")).to_be_focused()
    return page.get_by_label("The new key").input_value()


def test_a_user_renames_themselves_and_makes_and_revokes_a_key(served, visitor):
    guest = visitor(served.person().key)
    page = guest.go("/account")
    page.get_by_label("Your name").fill(HOSTILE)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.locator(".account summary")).to_have_text(HOSTILE)

    program = served.client(make_key(page, "Nightly <b>upload</b>"))
    guest.assert_accessible()
    page.get_by_role("button", name="Done").click()
    expect(page.locator("#secret")).to_have_value("")
    assert program.get(f"{API}/keys").json()["items"][-1]["expires_at"]

    page.get_by_role("button", name="Revoke Nightly <b>upload</b>").click()
    expect(page.get_by_role("row", name="Nightly")).to_contain_text("Revoked")
    guest.assert_accessible()
    assert program.get(f"{API}/me").status_code == 401


def test_an_administrator_sees_a_colleague_in_and_out(served, admin, visitor):
    guest = visitor(admin.key)
    page = guest.go("/admin")
    guest.assert_accessible()
    page.get_by_role("button", name="Add a person").click()
    page.get_by_role("dialog").get_by_role("textbox", name="Name").fill(HOSTILE)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    mary = served.client(make_key(page, "Laptop"))
    page.keyboard.press("Escape")
    matter = mary.post(f"{API}/matters", json={"name": "Project Tern"}).json()["id"]
    page.get_by_role("button", name="Disable").click()
    expect(page.get_by_role("button", name="Enable")).to_be_visible()
    guest.assert_accessible()
    assert mary.get(f"{API}/me").status_code == 401

    page.get_by_role("link", name="Matters", exact=True).click()
    row = page.locator("tr", has=page.locator(f"a[href='/admin/log?matter_id={matter}']"))
    row.get_by_role("button", name="Place a hold").click()
    expect(row).to_contain_text("The firm's")
    guest.assert_accessible()
    row.get_by_label("New owner").select_option(admin.id)
    row.get_by_role("button", name="Appoint").click()
    expect(row).to_contain_text("Project Tern")

    row.get_by_role("link", name="Audit log").click()
    page.get_by_role("combobox", name="What").select_option("Changes")
    with page.expect_navigation():
        page.get_by_role("button", name="Show").click()
    expect(page.locator("tbody td:nth-child(3)")).to_have_text(
        [
            "Appointed an owner (Ada Stiles, owner)",
            "Changed the firm's legal hold (hold placed)",
            "Created a matter",
        ]
    )
    guest.assert_accessible()


def test_the_pages_are_for_administrators_and_name_no_matter_behind_the_wall(served, admin):
    john = served.person("John Roe")
    new_matter(john, "Project Secret"), new_matter(admin, "Project Own")
    for path in ("/admin", f"/admin/users/{john.id}", "/admin/matters", "/admin/log"):
        assert john.client.get(path).status_code == 403
        assert "Project Secret" not in admin.client.get(path).text
        assert not re.search(r"[0-9a-f]{32}|\w_\w", words_of(admin, path))
    assert "Project Own" in words_of(admin, "/admin/matters")
    assert "Created a matter John Roe's, opened" in words_of(admin, "/admin/log")


def test_no_key_is_offered_for_one_who_signs_in_at_the_issuer(served, admin):
    user = Users(served.service.engine).insert(User("Richard Miles", issuer="i", subject="s"))
    assert "Make a key" not in words_of(admin, f"/admin/users/{user.id}")
    assert "Ada Stiles You" not in words_of(admin, "/admin", q=" MILES")
    assert "Nobody matches" in words_of(admin, "/admin", q="%")


def test_the_log_is_filtered_and_paged(served, admin):
    john = served.person("John Roe")
    john.client.delete(f"{API}/matters/{new_matter(john, 'Project Brief')}")
    john.client.get(f"{API}/users")

    def log(**filters):
        return words_of(admin, "/admin/log", user_id=john.id, **filters)

    assert "Viewed the firm's people Refused: not allowed" in log(result="refused", last_day="")
    assert "Created a matter" not in log(result="refused")
    assert "Deleted the matter Deleted, or unknown" in log(offset=1, limit=1)
    assert "2–2 of 3" in log(offset=1, limit=1, first_day="0001-01-01", last_day="9999-12-31")
    assert "No entry matches" in log(last_day="2001-01-01")


def test_a_page_that_refreshes_itself_fills_one_line_of_the_log(served, admin):
    john, begun = served.person("John Roe"), now() - timedelta(days=1)
    look, download = "GET /matters/{matter_id}/files", "GET /matters/{m}/files/{f}/original"
    done = [*((look, n) for n in range(200)), (download, 50), (download, 60), (look, 3600)]
    AuditLog(served.service.engine).append(
        [
            AuditEntry(EventType.ACCESS, action, Result.SUCCESS, 200, john.id, timestamp=at)
            for action, seconds in done
            for at in [begun + timedelta(seconds=seconds)]
        ]
    )

    shown = words_of(admin, "/admin/log", user_id=john.id)
    assert re.findall(r"(Viewed|Downloaded) [a-z ]+(?:· (\d+) times)?", shown) == [
        *(("Viewed", ""), ("Viewed", "200"), ("Downloaded", ""), ("Downloaded", ""))
    ]
    assert admin.client.get(f"{API}/audit-log?user_id={john.id}").json()["total"] == len(done)


def test_every_route_that_changes_something_has_words_of_its_own(served):
    actions = [
        f"{method} {route.path.removeprefix(API)}"
        for route in iter_route_contexts(served.app.routes)
        for method in route.methods or ()
    ]
    entries = (AuditEntry(EventType.CHANGE, action, Result.SUCCESS) for action in actions)
    assert [entry.action for entry in entries if action_in_words(entry) == OTHER_CHANGE] == []
