import re

from playwright.sync_api import expect

from tests.support.boards import new_matter
from veridict.store.firm.members import Role

SCRIPT = "<script>alert(1)</script> Doe"


def roles(lawyer):
    return {member["name"]: member["role"] for member in lawyer.items("members")}


def test_an_owner_chooses_the_members(served, visitor):
    ana, _ = new_matter(served), served.person(SCRIPT)
    browsing = visitor(ana.person.key)
    page = browsing.go(ana.url("settings"))
    expect(page.get_by_text("The only owner")).to_be_visible()
    page.get_by_label("Colleague to add").select_option(label=SCRIPT)
    page.get_by_role("button", name="Add to the matter").click()
    page.get_by_label(f"Role of {SCRIPT}").select_option("viewer")
    assert roles(ana)[SCRIPT] == "reviewer"
    browsing.assert_accessible()
    page.get_by_role("button", name="Change", exact=True).click()
    expect(page.get_by_role("button", name="Change", exact=True)).to_be_hidden()
    assert roles(ana)[SCRIPT] == "viewer"
    page.get_by_role("button", name=f"Remove {SCRIPT}").click()
    expect(page.get_by_label(f"Role of {SCRIPT}")).to_be_hidden()
    assert roles(ana) == {"Ana Roe": "owner"}


def test_a_matter_is_renamed_kept_held_and_deleted_by_its_name(served, visitor):
    ana = new_matter(served)
    browsing = visitor(ana.person.key)
    page = browsing.go(ana.url("settings"))
    page.get_by_role("textbox", name="Name", exact=True).fill("Project Lark")
    page.keyboard.press("Enter")
    expect(page).to_have_title(re.compile("Project Lark"))
    page.get_by_label("Keep it for").fill("400")
    page.get_by_role("button", name="Set the period").click()
    expect(page.locator("#retention")).to_contain_text("400 days after the last work")
    page.get_by_role("button", name="Place a hold").click()
    expect(page.locator("#deletion")).to_contain_text("cannot be deleted")
    page.get_by_role("button", name="Lift the hold").click()
    page.get_by_role("button", name="Delete this matter").click()
    page.keyboard.type("Project")
    expect(page.get_by_role("button", name="Delete for good")).to_be_disabled()
    browsing.assert_accessible()
    page.keyboard.type(" lark\n")
    expect(page.get_by_role("heading", name="Welcome to Veridict")).to_be_visible()
    ana.get("files", 404)


def test_another_member_may_only_leave(served):
    ana = new_matter(served)
    vic = ana.colleague("Vic Miles", Role.REVIEWER).person
    requests = re.findall(
        r'data-api="(\w+) /matters/\w+([^"]*)"', vic.client.get(ana.url("settings")).text
    )
    assert requests == [("DELETE", f"/members/{vic.id}")]
    assert vic.client.get(f"{ana.url()}/settings/log").status_code == 403


def test_the_log_tells_who_changed_what_and_who_was_refused(served):
    ana = new_matter(served)
    ana.call("PUT", "deal", json={"target": "Wren", "structure": "asset_purchase"})
    ana.colleague("Vic Miles", Role.VIEWER).call("DELETE", "deal", 403)

    def table(show):
        page = ana.person.client.get(f"{ana.url()}/settings/log", params={"show": show}).text
        return re.sub("<[^>]+>", " ", page.partition("<tbody")[2].partition("</tbody>")[0])

    assert re.search(r"(?s)Vic Miles.*Ana Roe.*deal", table("changes"))
    assert "Ana Roe" not in table("refused")
    assert not re.search(r"PUT|\{|[0-9a-f]{32}", table("everything"))
