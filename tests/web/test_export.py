import json

import pytest
from lxml import html
from playwright.sync_api import expect

from tests.support.boards import DEAL, PAIR, new_matter, reviewed
from tests.support.desk import MSA
from tests.support.serving import serving
from veridict.reports.catalogue import CATALOGUE
from veridict.server.web.pages.export import contracts
from veridict.server.web.pages.export.shelves import SHELVES
from veridict.service.results import current

HOSTILE = "Société <img src=x onerror=alert(1)>.txt"
FILES = PAIR | {HOSTILE: MSA.replace("Pellwick", "Vantrey")}


@pytest.fixture(scope="module")
def lawyer(served):
    return reviewed(served, FILES)


def page_of(lawyer, **params):
    return html.fromstring(lawyer.read(lawyer.url("export"), **params))


def offered(element):
    links = element.xpath(".//a[@data-download]/@href")
    return {link.rpartition("/")[2] for link in links if "/deliverables/" in link}


def test_it_offers_just_what_the_api_has_with_and_without_a_deal(served):
    lawyer = new_matter(served)
    assert offered(page := page_of(lawyer)) == set()
    assert "There are no files yet" in page.text_content()

    lawyer.upload(PAIR)
    assert offered(page := page_of(lawyer)) == {
        each["name"] for each in lawyer.items("deliverables")
    }
    assert "Needs the deal" in page.text_content()

    lawyer.call("PUT", "deal", json=DEAL)
    before_the_advice = offered(page_of(lawyer))
    lawyer.finish()
    assert before_the_advice == {each["name"] for each in lawyer.items("deliverables")}


def test_every_deliverable_has_a_place_and_only_two_are_for_the_other_side(lawyer):
    placed = {name for shelf in SHELVES for offer in shelf.offers for name in offer.names}
    (theirs,) = page_of(lawyer).xpath("//section[.//h2='For the other side']")

    assert placed >= CATALOGUE.keys()
    assert offered(theirs) == {"requests.xlsx", "draft-schedule.docx"}


def test_a_firm_that_masks_every_export_leaves_no_choice(tmp_path):
    with serving(tmp_path, mask_exports=True) as served:
        box = page_of(reviewed(served, PAIR, None)).get_element_by_id("masked")

    assert {"checked", "disabled"} <= set(box.attrib)


def test_a_download_waits_for_a_decision_and_a_refusal_stays_on_the_page(
    lawyer, visitor, monkeypatch
):
    monkeypatch.setattr(current, "PATIENCE_SECONDS", 0.1)
    ana = visitor(lawyer.person.key)
    ana.expect_refusal(409)
    ana.expect_refusal(404)
    page = ana.go(lawyer.url("export"))
    ana.assert_accessible()
    lawyer.decide("confirm", lawyer.cell("pellwick.txt", "governing_law"), note="Seen on paper.")
    link, toasts = page.get_by_role("link", name="Review data, Data file"), page.locator("#toasts")

    link.click()
    toasts.get_by_role("button", name="Cancel").click()
    expect(toasts).to_be_empty()
    with page.expect_download() as saved:
        link.click()
        expect(toasts).to_contain_text("Preparing “Review data”… The review is taking in")
        lawyer.finish()
    assert saved.value.suggested_filename == "review.json"
    assert [each["note"] for each in json.loads(saved.value.path().read_bytes())["log"]] == [
        "Seen on paper."
    ]
    expect(toasts).to_be_empty()

    link.evaluate("link => link.href += '.gone'")
    link.click()
    expect(toasts).to_contain_text("Could not prepare “Review data”. The matter has no such")
    assert page.url.endswith("/export")


def test_contracts_are_paged_searched_and_marked_up_and_masking_stays_on(
    lawyer, visitor, monkeypatch
):
    monkeypatch.setattr(contracts, "_A_PAGE", 2)
    page = visitor(lawyer.person.key).go(lawyer.url("export"))
    rows, masking = page.locator("#contracts tbody tr"), page.get_by_label("Mask personal data")

    masking.check()
    page.get_by_role("link", name="Next").click()
    expect(rows).to_have_count(1)
    page.get_by_label("Search the contracts").fill("nothing like it")
    expect(page.get_by_text("No contract matches")).to_be_visible()
    page.get_by_label("Search the contracts").fill("SOCIETE")
    expect(rows).to_contain_text([HOSTILE])
    expect(page.locator("a[data-download]:not([href*='masked=true'])")).to_have_count(0)
    expect(rows.get_by_role("button")).to_be_hidden()

    masking.uncheck()
    expect(page.locator("a[href*='masked']")).to_have_count(0)
    rows.get_by_role("button", name="Prepare markup").click()
    expect(rows.locator("[data-file]:visible")).to_have_text(["Rider"])
    with page.expect_download() as saved:
        page.keyboard.press("Enter")
    assert saved.value.suggested_filename.startswith("Société")
    assert saved.value.suggested_filename.endswith("rider.docx")
