import io
import re
from datetime import date

import docx
import pytest
from lxml import html
from playwright.sync_api import expect

from tests.support.boards import DEAL, PAIR, ROOM, new_matter, reviewed
from tests.support.desk import MSA
from veridict.reports.glance import glance_at
from veridict.reports.outcomes import ACTIONS, tally
from veridict.results.dates import Event, KeyDate
from veridict.results.positions import Structure
from veridict.results.review import Review
from veridict.service.results import glancing
from veridict.service.results.records import RENDERED
from veridict.service.uploads.receiving import add_upload
from veridict.store import shapes
from veridict.store.firm.members import Role

SCRIPT = "<script>alert(1)</script>"
PROFILE = DEAL | {
    "buyer": f"Ostrevale {SCRIPT} Inc.",
    "signing": "2027-02-01",
    "closing": "2027-03-31",
    "purchase_price": 64_000_000,
    "buyer_competes_with": [],
    "top_customers": ["Pellwick Foods Inc."],
    "rwi": True,
}


@pytest.fixture(scope="module")
def lawyer(served):
    return reviewed(served, ROOM, PROFILE)


def page_of(lawyer, **params):
    return html.fromstring(lawyer.read(lawyer.url(), **params))


def words(element, id=None):
    return " ".join((element.get_element_by_id(id) if id else element).text_content().split())


def deliverable(lawyer, name):
    return lawyer.person.client.get(f"/api/v1{lawyer.url()}/deliverables/{name}").content


def review_of(lawyer):
    return Review.model_validate_json(deliverable(lawyer, "review.json"))


def test_its_figures_and_findings_are_those_of_the_deliverables(lawyer):
    page, review = page_of(lawyer), review_of(lawyer)
    report = docx.Document(io.BytesIO(deliverable(lawyer, "red-flag-report.docx")))

    rows = page.xpath("//*[@id='structures']//tbody/tr")[: len(ACTIONS)]
    assert [[words(cell) for cell in row.xpath("td")] for row in rows] == [
        [tally(review, structure).figure(action) for structure in Structure] for action in ACTIONS
    ]
    at_risk = page.xpath("//*[@id='structures']//tr[@class='sum']/td[@class='chosen']")[0]
    assert words(page.xpath("//*[@id='figure-revenue']/b")[0]) == words(at_risk)
    for lead in ("Findings. ", "Consents. ", "Revenue at risk. ", "By a lawyer. "):
        said = next(each.text for each in report.paragraphs if each.text.startswith(lead))
        assert " ".join(said.removeprefix(lead).split()) in words(page, "overview")
    summary = next(t for t in report.tables if t.rows[0].cells[-1].text == "Recommendation")
    shown = page.xpath("//*[@id='findings']/ol/li")
    assert len(shown) == len(summary.rows) - 1 > 0
    for item, row in zip(shown, summary.rows[1:], strict=True):
        grade, _, action = (cell.text for cell in row.cells)
        assert words(item).split()[:2] == grade.split()[:2]
        assert " ".join(action.split()) in words(item)


def test_each_link_leads_to_what_it_names(lawyer):
    page, client = page_of(lawyer), lawyer.person.client
    review = review_of(lawyer)
    quoted = {(e.path, e.start, e.end) for flag in review.deal.flags for e in flag.evidence}
    paths = {file.document_id: file.path for file in review.documents}

    links = "\n".join(page.xpath("//*[@id='findings']//a[@data-source]/@href"))
    spans = re.findall(r"documents/(\w+)\?start=(\d+)&end=(\d+)", links)
    assert spans
    assert {(paths[id], int(start), int(end)) for id, start, end in spans} <= quoted
    assert {client.get(url).status_code for url in set(page.xpath("//@data-panel"))} == {200}
    for link in page.xpath("//*[@id='structures']//td/a"):
        query = link.get("href").partition("?")[2]
        rows = client.get(f"/api/v1{lawyer.url()}/families?{query}").json()["items"]
        assert sum(not row["unreadable"] for row in rows) == int(link.text.split()[0])


def test_what_was_not_read_or_settled_is_not_shown_as_cleared(lawyer):
    page = page_of(lawyer)

    assert "1 file could not be read. Nothing on this page clears" in words(page, "overview")
    assert "broken.pdf" in words(page, "coverage")
    listed = [words(row) for row in page.xpath("//*[@id='contracts']//tbody/tr")]
    for row in lawyer.items("families", action="review"):
        if not row["unreadable"]:
            assert any(row["counterparty"] in each and "Not cleared" in each for each in listed)
    assert "No sample has been audited" in words(page, "coverage")


def test_the_timeline_runs_through_the_deal_and_lists_its_dates(lawyer):
    dates = page_of(lawyer).get_element_by_id("dates")

    flags = {
        each.findtext("text"): each.find("line").get("x1") for each in dates.find_class("flag")
    }
    across = [float(flags[name].rstrip("%")) for name in ("As of", "Signing", "Closing")]
    assert across == sorted(set(across))
    families = review_of(lawyer).families
    sendings = {step.send_by for family in families for step in family.deal.steps} - {None}
    listed = dates.xpath(".//ol/li[contains(., 'last day to send')]/time/@datetime")
    assert set(listed) == {day.isoformat() for day in sendings} != set()


def test_an_overdue_request_comes_first_and_a_date_that_is_unknown_is_not_dropped(lawyer):
    review = review_of(lawyer)
    unknown = KeyDate(event=Event.EXPIRY, date=None, calculation="From go-live.", settled=False)
    ahead = unknown.model_copy(update={"date": date(2028, 2, 1)})
    first = review.families[0].model_copy(update={"dates": (unknown, ahead)})
    later = {"as_of": date(2028, 1, 1), "families": (first, *review.families[1:])}

    calendar = glance_at(review.model_copy(update=later)).calendar

    assert calendar.entries[0].late
    assert calendar.entries[0].day < calendar.first
    assert [e.day for e in calendar.entries if e.what == "Expiry"][:2] == [ahead.date, None]
    assert calendar.uncomputed >= 1


def test_a_glance_does_not_grow_with_the_room(lawyer):
    review = review_of(lawyer)

    def copied(times):
        ids = range(times)
        families = [f.model_copy(update={"id": f"{f.id}{n}"}) for n in ids for f in review.families]
        flags = [
            flag.model_copy(update={"id": f"{flag.id}{n}", "family": f"{flag.family}{n}"})
            for n in ids
            for flag in review.deal.flags
        ]
        deal = review.deal.model_copy(update={"flags": flags, "revenue": None})
        return glance_at(review.model_copy(update={"families": families, "deal": deal}))

    small, large = copied(10), copied(100)

    assert large.advice.leading[0].contracts == 10 * small.advice.leading[0].contracts
    assert len(repr(large)) < 1.1 * len(repr(small))


def test_a_viewer_sees_no_control_and_a_stranger_nothing(lawyer, served):
    viewer = lawyer.colleague("John Doe", Role.VIEWER)

    assert len(page_of(lawyer).xpath("//main//*[@data-structure]")) == len(Structure) - 1
    assert page_of(viewer).xpath("//main//*[@data-structure or @data-api]") == []
    assert served.person("Mary Major").client.get(lawyer.url()).status_code == 404


def test_it_guides_a_matter_from_no_files_to_its_advice(served):
    lawyer = new_matter(served)
    assert "There are no files yet" in words(page_of(lawyer))

    add_upload(lawyer.permit, "pellwick.txt", MSA.encode())
    assert "Start the review" in words(page_of(lawyer))

    started = lawyer.call("POST", "analyses")
    assert "The room is being reviewed" in words(page_of(lawyer))

    lawyer.person.client.post(f"/api/v1/analysis/{started['analysis_id']}/cancel")
    assert "The review was stopped" in words(page_of(lawyer))

    lawyer.upload(PAIR)
    assert "No deal has been described" in words(page := page_of(lawyer))
    assert "Of 2 files received, 2 were reviewed" in words(page, "coverage")

    lawyer.call("PUT", "deal", json=DEAL)
    assert "Being updated" in words(page := page_of(lawyer), "lag")
    assert "The deal has yet to be applied" in words(page)

    lawyer.finish()
    assert words(page := page_of(lawyer), "lag") == ""
    assert "Add it to the deal" in words(page, "revenue")

    add_upload(lawyer.permit, "late.txt", b"To come.")
    assert "1 change to the files has not been reviewed" in words(page_of(lawyer), "lag")


def test_a_decision_counts_at_once_and_the_audit_and_raised_points_show(served):
    lawyer = reviewed(served, PAIR)
    action = lawyer.family("pellwick.txt")["action"]

    lawyer.decide("correct", action, to="payment")
    assert words(page := page_of(lawyer), "count-stock_purchase-payment") == "1"
    assert "Being updated" in words(page, "lag")

    lawyer.call("POST", "discussion", json={"subject": action["subject"], "raised": True})
    lawyer.call("POST", "sample", json={})
    check = lawyer.items("sample/checks")[0]
    bounds = lawyer.call("PUT", f"sample/checks/{check['id']}", json={"right": True})
    lawyer.finish()
    assert "Ana Roe made 1 decision" in words(page := page_of(lawyer), "coverage")
    assert " ".join(bounds["statement"]) in words(page, "coverage")
    assert "Pellwick Foods Inc." in words(page, "raised")


def test_it_opens_no_review_unless_its_glance_is_lost_and_never_a_large_one(served, monkeypatch):
    lawyer, opened, unpack = reviewed(served, PAIR), [], shapes.REVIEW.unpack
    monkeypatch.setattr(shapes.REVIEW, "unpack", lambda data: opened.append(1) or unpack(data))
    findings = words(page_of(lawyer), "findings")
    assert opened == []

    lawyer.permit.matter.shelf.keep_only(RENDERED, "")
    assert [words(page_of(lawyer), "findings") for _ in range(2)] == [findings, findings]
    assert opened == [1]

    lawyer.permit.matter.shelf.keep_only(RENDERED, "")
    monkeypatch.setattr(glancing, "LARGE_REVIEW_BYTES", 1)
    assert "This page is being prepared" in words(page_of(lawyer))
    assert opened == [1]
    lawyer.finish()
    assert words(page_of(lawyer), "findings") == findings


def test_the_structure_is_switched_from_the_keyboard_and_the_page_follows(lawyer, visitor):
    ana = visitor(lawyer.person.key)
    page = ana.go(lawyer.url())
    expect(page.locator("#particulars")).to_contain_text(SCRIPT)
    ana.assert_accessible()
    edited = {}

    def edit_meanwhile(route):
        edited.update(lawyer.call("PUT", "deal", json=PROFILE | {"buyer_business": "Cold storage"}))
        route.continue_()

    ana.expect_refusal(409)
    page.route("**/deal?version=*", edit_meanwhile, times=1)
    page.get_by_role("button", name="Switch to asset purchase").press("Enter")
    expect(page.locator("#structures thead .chosen")).to_contain_text("Asset purchase")
    expect(page.get_by_text("still those of the stock purchase")).to_be_visible()
    expect(page.locator("#choose-asset_purchase")).to_be_focused()
    assert lawyer.get("deal")["profile"] == edited["profile"] | {"structure": "asset_purchase"}

    lawyer.finish()
    expect(page.get_by_text("still those of the stock purchase")).to_be_hidden()
    expect(page.locator("#lag")).to_have_text("")

    (customer := page.locator("#revenue [data-panel]").last).click()
    expect(page.locator("#dock-panel h2").first).to_be_visible()
    expect(customer).to_be_in_viewport()
    lawyer.call("PUT", "deal", json=PROFILE)
    lawyer.finish()
