import re
from dataclasses import replace

from playwright.sync_api import expect

from tests.support.boards import new_matter
from tests.support.serving import Served
from veridict.server.app import create_app
from veridict.service.access.first_key import UNNAMED
from veridict.service.matters import create_matter
from veridict.service.uploads.receiving import add_upload, request_analysis

SCRIPT = "<script>alert(1)</script> Heron"


def test_a_newcomer_opens_a_matter_and_is_led_to_its_files(served, visitor):
    jane = visitor(served.person().key)
    page = jane.go("/matters")
    expect(page.get_by_role("heading", name="Welcome to Veridict")).to_be_visible()
    jane.assert_accessible()
    page.keyboard.type(SCRIPT)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Drop the data room here")).to_be_visible()
    jane.assert_accessible()
    for width in (640, 1024, 1280):
        page.set_viewport_size({"width": width, "height": 360})
        expect(page.get_by_role("link", name="Settings")).to_be_in_viewport(ratio=1)
    jane.go("/matters")
    expect(page.get_by_role("row", name=SCRIPT)).to_contain_text("No files yet")
    page.get_by_role("button", name="New matter").click()
    jane.assert_accessible()


def test_the_first_user_is_asked_for_a_name_until_they_give_one(served, visitor):
    page = visitor(served.person(UNNAMED).key).go("/matters")
    page.get_by_label("Sign them as").fill("Mary Major")
    page.keyboard.press("Enter")
    expect(page.locator(".account summary")).to_have_text("Mary Major")
    expect(page.get_by_label("Sign them as")).to_have_count(0)


def test_the_list_follows_a_matter_through_its_review(served):
    ana = new_matter(served)

    def listed():
        return ana.person.client.get("/matters").text

    add_upload(ana.permit, "broken.pdf", b"%PDF-1.7 and nothing more")
    assert "Files not yet reviewed" in listed()
    request_analysis(ana.permit)
    assert "Being reviewed: 0%" in listed()
    ana.finish()
    assert "Review failed" in listed()
    assert "1 not read" in listed()


def test_only_ones_own_matters_are_listed_a_page_at_a_time(served):
    new_matter(served)
    jane = served.person()
    for name in ("Project A", "Project B", "Project C"):
        create_matter(served.service, jane.principal, name)
    pages = [jane.client.get(f"/matters?limit=2&offset={n}").text for n in (0, 2)]
    assert [re.findall(r">Project (\w+)<", page) for page in pages] == [["C", "B"], ["A"]]


def test_a_workspace_offers_nothing_that_it_would_refuse(served, tmp_path):
    ana, service = new_matter(served), replace(served.service, workspace=tmp_path)
    add_upload(ana.permit, "a.txt", b"Words")
    client = Served(service, create_app(service)).client(ana.person.key)
    matter = f"/matters/{ana.permit.matter.id}"
    for path, controls in {
        "/matters": ["New matter"],
        f"{matter}/files": ["Choose a folder", ">Remove<"],
        f"{matter}/settings": ["Set the period", "Delete this matter"],
    }.items():
        usual, shown = ana.person.client.get(path).text, client.get(path).text
        assert "veridict review" in shown
        assert "veridict review" not in usual
        assert all(each in usual and each not in shown for each in controls)
