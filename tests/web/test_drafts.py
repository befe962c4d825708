"""Asking for a draft in the web app, following it, and reading it as paper."""

import html
import re
import tomllib

import pytest
from playwright.sync_api import expect

from tests.support.boards import DEAL, PAIR, new_matter, reviewed
from tests.support.matters import MATTERS, commission, made
from veridict.drafting.records.authorities import CitationState, Found, Quoted
from veridict.drafting.records.brief import DocumentType
from veridict.drafting.records.paper import plain
from veridict.server.web.pages.drafts.result import authority_of
from veridict.server.web.pages.drafts.sheet import sheet_of
from veridict.server.web.rendering import _environment
from veridict.store.firm.members import Role

FOLDER = MATTERS / "unpaid_invoices"
FIELDS = tomllib.loads((FOLDER / "matter.toml").read_text("utf-8"))
PAPERS = {f"bills/{p.name}": p.read_bytes() for p in sorted((FOLDER / "documents").iterdir())}
CONFIDENCES = re.compile("21,?845|midwinter|Show the arithmetic")
BUYER = "Roe <script>alert(1)</script> Holdings"
CONSENTING = {
    path: f"{text}\n\n30. Change of Control. Neither party shall undergo a change of control "
    "without the prior written consent of the other party.\n"
    for path, text in PAIR.items()
}


@pytest.fixture(scope="module")
def lawyer(served):
    return reviewed(served, CONSENTING | PAPERS, DEAL | {"buyer": BUYER})


@pytest.fixture(scope="module")
def letter(lawyer):
    return drafted(lawyer)


def queued(lawyer, **changes):
    ids = [file["document_id"] for file in lawyer.items("files") if file["path"] in PAPERS]
    draft = lawyer.call("POST", "drafts", 202, json=FIELDS | {"documents": ids} | changes)
    return f"{lawyer.url()}/drafts/{draft['id']}"


def drafted(lawyer, **changes):
    url = queued(lawyer, **changes)
    lawyer.finish()
    return url


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", markup)).split())


def test_consent_requests_take_two_clicks_and_arrive_live(lawyer, visitor):
    ana = visitor(lawyer.person.key)
    page = ana.go(lawyer.url("drafts"))

    page.get_by_role("link", name="Consent requests A letter").click()
    expect(page.get_by_label("Your client")).to_have_value(BUYER)
    page.get_by_role("button", name="Write the draft").click()
    expect(page.locator(".phases .waiting")).to_have_count(6)
    ana.assert_accessible()
    lawyer.finish()

    expect(page.locator(".paper")).to_contain_text(BUYER)
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".paper")).to_contain_text("Tarnwick")
    expect(page.locator(".paper")).not_to_contain_text("Pellwick")
    ana.assert_accessible()
    page.locator(".blanks").get_by_role("link", name="Signature", exact=True).click()
    expect(page.locator(":target mark", has_text="[signature]")).to_be_in_viewport()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download Word").click()
    assert download.value.suggested_filename == "separate-02.docx"
    page.locator(".paper .cite").first.click()
    source = page.locator(f".source[data-document='{lawyer.document_id('tarnwick.txt')}']")
    expect(source.locator(".source-quote").first).to_contain_text("prior written consent")


def test_a_refused_or_blocked_request_is_mended_with_nothing_lost(lawyer, visitor):
    ana = visitor(lawyer.person.key)
    ana.expect_refusal(422)
    page = ana.go(f"{lawyer.url()}/drafts/new?kind=demand_letter")
    write, limit = page.get_by_role("button", name="Write the draft"), page.get_by_label("limit")
    page.get_by_label("Summary").fill("Demand what is owed.")
    page.get_by_label("Your client").fill(FIELDS["client"])
    page.get_by_label("Jurisdiction").fill("California")
    page.get_by_label("Date of the document").fill("2027-03-01")
    page.get_by_label("Firm", exact=True).fill("Major LLP")
    page.get_by_role("button", name="Remove").click()
    limit.fill("a lot")

    write.click()
    refusal = page.get_by_role("alert")
    expect(refusal).to_have_text("Client’s limit for a settlement: give one sum, such as $40,000.")
    limit.fill("$21,845.50")
    write.click()
    expect(refusal).to_contain_text("other side from the client. Add one to the parties, with a")
    ana.assert_accessible()
    page.get_by_role("button", name="Add a party").click()
    page.locator(":focus").fill("Tindrel Bakery Supply Inc.")
    page.get_by_label("Role").last.fill("debtor")
    write.click()
    page.wait_for_selector(".phases")
    lawyer.finish()

    expect(page.locator(".notice")).to_contain_text("Add the documents that show what happened")
    page.get_by_role("link", name="Amend the request and try again").click()
    expect(limit).to_have_value("$21,845.50")
    page.get_by_label("Search the source documents").fill("bills")
    expect(page.locator(".picker-option")).to_have_count(len(PAPERS))
    page.get_by_role("button", name="Choose all shown").click()
    write.click()
    page.wait_for_selector(".phases")
    lawyer.finish()

    expect(page.locator(".paper")).to_contain_text(
        re.compile(r"Major LLP.*March 1, 2027.*\$29,176\.75", re.DOTALL)
    )
    assert 'value="Major LLP"' in lawyer.read(f"{lawyer.url()}/drafts/new?kind=complaint")


def test_each_number_in_the_margin_opens_words_of_a_fact(lawyer, letter):
    result = lawyer.get(f"drafts/{letter.rpartition('/')[2]}/result")["result"]
    facts = result["artifacts"]["lda"]["facts"]["sourced_facts"]

    links = re.findall(
        r'"cite"[^>]*documents/(\w+)\?start=(\d+)&amp;end=(\d+)', lawyer.read(letter)
    )

    texts = {id: lawyer.permit.matter.document(id).text for id, _, _ in links}
    opened = {texts[id][int(start) : int(end)] for id, start, end in links}
    assert len(texts) >= 3
    assert opened <= {quote["quote"] for fact in facts for quote in fact["evidence"]}


def test_a_viewer_has_the_letter_and_no_confidence(lawyer, letter):
    viewer = lawyer.colleague("Vic Doe", Role.VIEWER)
    memo = drafted(lawyer, document_type="memorandum")
    amending = f"{lawyer.url()}/drafts/new?like={letter.rpartition('/')[2]}"
    urls = (letter, memo, amending, lawyer.url("drafts"))

    pages = [viewer.read(url) for url in urls]

    assert all(CONFIDENCES.search(lawyer.read(url)) for url in urls[:3])
    assert not any(map(CONFIDENCES.search, pages))
    assert "$29,176.75" in pages[0]
    assert "For reviewers only" in pages[1]
    assert not any(re.search("Review note|review-note|like=|/drafts/\\w+/cancel", p) for p in pages)
    assert not any(
        f"DELETE {lawyer.url()}/drafts" in page or "draft-form" in page for page in pages
    )


def test_a_cancelled_draft_can_be_tried_again(lawyer):
    url = queued(lawyer)
    assert f'data-api="POST {url}/cancel"' in lawyer.read(url)

    lawyer.person.client.post(f"/api/v1{url}/cancel").raise_for_status()

    assert re.search("was cancelled.*try again", words(lawyer.read(url)))


@pytest.mark.parametrize(
    ("kind", "asked", "spared"),
    [
        ("deal_notice", "contracts[]", "counsel.name"),
        ("non_renewal_notice", "counsel.name", "documents[]"),
        ("breach_notice", "documents[]", "confidential.notes"),
        ("memorandum", "confidential.notes", "court"),
        ("complaint", "court", "motion_type"),
        ("motion", "motion_type", "contracts[]"),
    ],
)
def test_the_form_asks_only_what_the_kind_needs(lawyer, kind, asked, spared):
    names = re.findall(r' name="([^"]+)"', lawyer.read(f"{lawyer.url()}/drafts/new?kind={kind}"))

    assert asked in names
    assert spared not in names


def test_a_form_says_what_the_matter_still_lacks(served):
    lawyer = new_matter(served)
    form = f"{lawyer.url()}/drafts/new?kind={DocumentType.CONSENT_REQUEST}"
    assert "No documents to draft from" in lawyer.read(form)

    lawyer.upload(dict([*PAPERS.items()][:1]))

    assert "These letters need the deal" in lawyer.read(form)


def test_a_paper_that_the_draft_lacks_is_not_found(lawyer, letter):
    assert "no such paper" in lawyer.read(f"{letter}?paper=2", 404)


def test_the_page_prints_every_word_of_a_pleading_in_order():
    artifacts = made(commission("california_injury"))
    paper, blocks = (
        artifacts.assembly.composed.paper,
        _environment().get_template("drafts/blocks.html"),
    )

    printed = "".join(words(blocks.module.show(block, 1)) for block in paper.blocks)
    sheet = sheet_of(paper, artifacts.case.facts, ())

    assert "".join(printed.split()) == "".join(paper.full_text.split())
    assert "3294" in plain(paper.blocks[sheet.block_citing("Civ. Code § 3294")].text)
    assert sheet.block_citing("Civ. Code § 329") is None


@pytest.mark.parametrize(
    ("found", "quoted", "shape", "told"),
    [
        (Found.TEXT_FOUND, Quoted.MATCHES, "seen", "Text found; quote matches"),
        (Found.TEXT_FOUND, Quoted.DIFFERS, "faulty", "Text found; quote differs"),
        (Found.EXISTS, Quoted.NONE, "unchecked", "Exists, text not at hand"),
        (Found.MISMATCH, Quoted.NONE, "faulty", "Another case is at that citation"),
    ],
)
def test_only_an_authority_whose_text_was_seen_looks_checked(found, quoted, shape, told):
    authority = authority_of(CitationState(cite="Roe v. Doe", found=found, quoted=quoted), None)

    assert (authority.shape, authority.words) == (shape, told)
