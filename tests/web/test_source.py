"""The source viewer."""

import io
import random
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.amended_room import DELETING, paper
from tests.support.amendments import agreement, amendment
from tests.support.boards import new_matter, reviewed
from tests.support.desk import HIDDEN, MSA
from tests.support.pdfs import Paper
from tests.support.processes import contract
from veridict.jobs.pool import Pool
from veridict.jobs.process import TaskCrashed
from veridict.store.firm.members import Role

PDF, TEXT = "pellwick.pdf", "<script>alert(1)<∕script>.txt"
PAGES = 40
BEGUN = "The Supplier will keep each of the spare parts in its own store and will send one of"
ENDED = "them to the Customer on the day that it asks."
AWKWARD = (
    "4. Names. 𝔄lder 😀 oﬃce e\u0301lan 𠮷野家 <script>alert(2)</script> &amp; \u202eend.\r\n\r\n"
    "5. Stock. The ﬁrst 👩‍👩‍👧 delivery runs on\r\n\fto the next page 𝔷.\r\n\r\n"
)
SELECT = """async (pairs) => {
  const { currentSelection } = await import("/static/js/source.js");
  const shown = document.querySelector(".source-scroll > :not([hidden])");
  const [walker, nodes] = [document.createTreeWalker(shown, NodeFilter.SHOW_TEXT), []];
  while (walker.nextNode()) {
    if (walker.currentNode.parentElement.closest("[data-at]")) nodes.push(walker.currentNode);
  }
  const place = (at) => [nodes.find((node) => at <= node.length || !(at -= node.length)), at];
  return pairs.map(([from, to]) => {
    getSelection().setBaseAndExtent(...place(from), ...place(to));
    document.dispatchEvent(new Event("selectionchange"));
    return currentSelection();
  });
}"""
SHOW = "url => import('/static/js/source.js').then((source) => source.showSource(url))"


def long_pdf():
    """A sentence runs from its first page to its second. All but the last of the rest are blank."""
    sheets = Paper()
    sheets.paragraphs(MSA.split("\n\n"))
    sheets.paragraphs([f"5. Spares. {BEGUN}"], y=80)
    sheets.showPage()
    sheets.paragraphs([ENDED, "6. Stores. The stores are open on each working day."])
    for _ in range(PAGES - 2):
        sheets.showPage()
    sheets.paragraphs(["Schedule of the quince orchards."])
    return sheets.data()


@pytest.fixture(scope="module")
def lawyer(served):
    filler = "".join(f"{n}. Item 😀 {n}. {'It is so noted. ' * 30}\r\n\r\n" for n in range(6, 36))
    files = {
        PDF: long_pdf(),
        TEXT: contract("Tarnwick Mills Ltd", AWKWARD + filler),
        "alder.txt": paper(agreement(), "Alder"),
        "alder 1.txt": paper(amendment(DELETING), "Alder"),
        "broken.pdf": "%PDF-1.7 and nothing more",
    }
    return reviewed(served, files)


def link(lawyer, path, words=None):
    url = f"/matters/{lawyer.permit.matter.id}/documents/{lawyer.document_id(path)}"
    if words is None:
        return url
    start = lawyer.text(path).index(words)
    return f"{url}?start={start}&end={start + len(words)}"


def select(page, text, *pairs):
    """As the browser counts, and with none of the viewer's own arithmetic."""
    units = [[len(text[:at].encode("utf-16-le")) // 2 for at in pair] for pair in pairs]
    return page.evaluate(SELECT, units)


def test_a_picture_is_drawn_once_and_kept_only_under_the_seal(lawyer, served, monkeypatch):
    url = f"{link(lawyer, PDF)}/pages/2/picture"
    answer = lawyer.person.client.get(url)
    assert Image.open(io.BytesIO(answer.content)).format == "WEBP"
    assert answer.headers["cache-control"] == "no-store"
    monkeypatch.delattr(Pool, "run")
    assert lawyer.person.client.get(url).content == answer.content
    stored = [path for path in served.service.settings.data.rglob("*") if path.is_file()]
    assert any(path.name == "2.webp" for path in stored)
    assert not any(answer.content[100:140] in path.read_bytes() for path in stored)


def test_a_page_that_crashes_its_process_is_shown_as_text_and_not_tried_again(lawyer, monkeypatch):
    tries = []

    def crash(pool, task):
        tries.append(task)
        raise TaskCrashed("crashed")

    url = f"{link(lawyer, PDF)}/pages/{PAGES}"
    monkeypatch.setattr(Pool, "run", crash)
    shown = lawyer.person.client.get(url).text
    assert "cannot be shown as a picture" in shown
    assert "Schedule of the quince orchards." in shown
    assert lawyer.person.client.get(f"{url}/picture").status_code == 404
    assert len(tries) == 1


def test_nothing_of_a_document_is_shown_outside_its_matter(lawyer, served):
    other, parts = new_matter(served), ("", "/viewer", "/pages/1", "/pages/1/picture", "/text")
    for part in (*parts, "/matches", "/provisions/audit_rights"):
        url = link(lawyer, PDF) + part
        assert lawyer.person.client.get(url).status_code == 200
        assert other.person.client.get(url).status_code == 404
        in_own_matter = url.replace(lawyer.permit.matter.id, other.permit.matter.id)
        assert other.person.client.get(in_own_matter).status_code == 404


@pytest.mark.parametrize(
    "part", ["/pages/0", f"/pages/{PAGES + 1}/picture", "/provisions/none", "0"]
)
def test_what_a_document_does_not_have_is_not_found(lawyer, part):
    assert lawyer.person.client.get(link(lawyer, PDF) + part).status_code == 404


def test_a_viewer_reads_and_downloads_but_cannot_add(lawyer):
    client, url = lawyer.colleague("Vic Major", Role.VIEWER).person.client, link(lawyer, PDF)
    shown = client.get(url).text
    assert "missed provision" not in shown
    assert client.get(re.search(r'href="([^"]+/original)"', shown)[1]).content == long_pdf()
    assert client.get(f"{url}/provisions/audit_rights").status_code == 403


def test_a_file_that_was_not_read_says_why(lawyer):
    shown = lawyer.person.client.get(link(lawyer, "broken.pdf")).text
    assert "This file was not read" in shown
    assert "damaged" in shown


def test_a_quote_is_highlighted_across_pages_and_far_pages_are_not_fetched(lawyer, visitor):
    ana, fetched = visitor(lawyer.person.key), set()
    ana.page.on("request", lambda sent: fetched.update(re.findall(r"/pages/(\d+)$", sent.url)))
    page = ana.go(link(lawyer, PDF, "will send one of them to the Customer"))
    for number, first, last in ((1, "will", "of"), (2, "them", "Customer")):
        band = page.locator(f"[data-page='{number}'] .source-quote")
        expect(band).to_be_in_viewport()
        box, words = band.bounding_box(), band.locator("xpath=../*[@data-at]")
        left, right = (words.filter(has_text=each).last.bounding_box() for each in (first, last))
        assert box["x"] == pytest.approx(left["x"], abs=4)
        assert box["x"] + box["width"] == pytest.approx(right["x"] + right["width"], abs=6)
    assert fetched <= {"1", "2", "3"}
    ana.assert_accessible()

    page.get_by_role("button", name="Text", exact=True).click()
    expect(page.locator("mark.source-quote")).to_have_text(
        ["will send one of", "them to the Customer"]
    )
    page.keyboard.press("Control+f")
    page.keyboard.type("QUINCE  orchards")
    expect(page.locator("mark.source-current")).to_have_text("quince orchards")
    expect(page.locator(".source-find")).to_contain_text("1 of 1")
    ana.assert_accessible()


@pytest.mark.parametrize(("path", "view"), [(TEXT, None), (PDF, None), (PDF, "Text")])
def test_any_selection_has_the_offsets_that_python_gives_it(lawyer, visitor, path, view):
    text, chance = lawyer.text(path), random.Random(path)
    page = visitor(lawyer.person.key).go(link(lawyer, path, text[20:900]))
    if view:
        page.get_by_role("button", name=view, exact=True).click()
    for part in page.locator(".source-scroll > :not([hidden]) > [data-part]").all()[:2]:
        part.scroll_into_view_if_needed()
        expect(part).to_have_attribute("data-loaded", "")
    reach = len(text) if path == TEXT else text.index("Schedule")
    awkward = [at for at in range(reach) if not text[at].isascii() or text[at] == "\n"]
    near = [min(chance.choice(awkward) + chance.randint(-1, 1), reach) for _ in range(60)]
    pairs = [chance.sample((at, chance.randrange(reach)), 2) for at in near]
    for pair, selected in zip(pairs, select(page, text, *pairs), strict=True):
        words = text[min(pair) : max(pair)].strip()
        if not words:
            assert selected is None
            continue
        first = text.index(words, min(pair))
        assert (selected["start"], selected["end"]) == (first, first + len(words))
        assert selected["text"] == words.replace("\u202e", "\ufffd")


def test_the_dock_keeps_its_document_and_moves_the_highlight(lawyer, visitor):
    page = visitor(lawyer.person.key).go(link(lawyer, "broken.pdf"))
    page.evaluate(SHOW, link(lawyer, TEXT, "𠮷野家 <script>"))
    expect(page.locator("#dock mark")).to_have_text("𠮷野家 <script>")
    expect(page.locator("#dock h2").first).to_have_text(TEXT)
    viewer = page.query_selector("#dock .source")
    page.evaluate(SHOW, link(lawyer, TEXT, "😀 35."))
    expect(page.locator("#dock mark")).to_have_text("😀 35.")
    expect(page.locator("#dock mark")).to_be_in_viewport()
    assert viewer.evaluate("element => element.isConnected")
    page.evaluate(SHOW, f"{link(lawyer, TEXT)}?start=5&end=9999999")
    expect(page.get_by_text("not in this document’s text")).to_be_visible()


def test_words_dragged_over_on_a_page_become_a_provision_until_that_is_undone(lawyer, visitor):
    page = visitor(lawyer.person.key).go(link(lawyer, PDF, HIDDEN))
    first, last = (page.locator(".source-quote").nth(n).bounding_box() for n in (0, -1))
    page.mouse.move(first["x"] + 2, first["y"] + first["height"] / 2)
    page.mouse.down()
    page.mouse.move(last["x"] + last["width"] + 30, last["y"] + last["height"] / 2, steps=4)
    page.mouse.up()
    page.get_by_role("button", name="Add a missed provision").click()
    page.get_by_role("combobox", name="Provision").select_option("change_of_control")
    page.get_by_role("textbox", name="Note").fill("A new master is a new owner.")
    page.get_by_role("button", name="Add the provision").click()
    expect(page.locator(".toast")).to_contain_text("Added Change of control")
    cell = lawyer.cell(PDF, "change_of_control")
    assert [each["quote"] for each in cell["evidence"]] == [HIDDEN]
    assert (cell["state"], cell["mark"]["note"]) == ("corrected", "A new master is a new owner.")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".toast")).to_contain_text("Undone")
    assert not lawyer.cell(PDF, "change_of_control")["found"]


def test_a_provision_is_added_from_the_keyboard_to_one_document_of_a_family(lawyer, visitor):
    wanted = "Notices must be in writing and sent to the addresses above."
    page = visitor(lawyer.person.key).go(link(lawyer, "alder.txt", "Notices."))
    page.wait_for_selector(".source-quote")
    page.locator(".source-scroll").focus()
    for key in ("Enter", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("dialog blockquote")).to_have_text(wanted)
    page.keyboard.type("Audit")
    page.get_by_role("button", name="Add the provision").press("Enter")
    expect(page.locator(".toast")).to_have_text(re.compile(r"Added Audit rights\.Undo"))
    subject = lawyer.items("decisions")[0]["subject"]
    assert (subject["topic"], subject["document_id"]) == ("cell", lawyer.document_id("alder.txt"))
    assert lawyer.cell("alder.txt", "audit_rights")["evidence"][0]["quote"] == wanted


def test_evidence_is_replaced_only_knowingly_even_if_a_colleague_just_added_it(lawyer, visitor):
    ana, text, mine = visitor(lawyer.person.key), lawyer.text(TEXT), "𝔄lder 😀"
    page = ana.go(link(lawyer, TEXT, mine))
    page.wait_for_selector(".source-quote")
    select(page, text, (text.index(mine), text.index(mine) + len(mine)))
    page.get_by_role("button", name="Add a missed provision").click()
    page.get_by_role("combobox", name="Provision").select_option("insurance")
    page.wait_for_selector(".source-target [data-key=insurance]")
    page.get_by_role("textbox", name="Note").fill("Mine")
    seen = lawyer.cell(TEXT, "insurance")
    lawyer.colleague("Ben Miles").decide("correct", seen, quote={"text": "Item 😀 7."})
    ana.expect_refusal(409)
    add = page.get_by_role("button", name="Add the provision")
    add.click()
    expect(page.get_by_role("alert")).to_contain_text("nothing was added")
    expect(page.locator(".source-target")).to_contain_text(re.compile("already found.*Ben", re.S))
    ana.assert_accessible()
    add.click()
    assert lawyer.cell(TEXT, "insurance")["mark"]["by"] == "Ben Miles"
    page.get_by_label("Replace the present evidence").check()
    add.click()
    expect(page.locator(".toast")).to_contain_text("Replaced the evidence for Insurance")
    cell = lawyer.cell(TEXT, "insurance")
    assert (cell["evidence"][0]["quote"], cell["mark"]["note"]) == (mine, "Mine")
