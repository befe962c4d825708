"""A deal team's whole job on the example room, from `veridict serve` to the report."""

import re
from pathlib import Path

import docx
import pytest
from playwright.sync_api import expect

from tests.support import daemons
from tests.support.browsing import Visitor

ROOM = Path(__file__).parents[2] / "examples" / "room"
SCRIPT = "Vantrey <script>alert(1)</script> Logistics LLC"
NOTE = "The side letter of 3 March restores the consent."
REVIEW_MS = 400_000


@pytest.fixture
def jane(browser, tmp_path):
    with daemons.server(tmp_path, env={"VERIDICT_WORKERS": 1}) as server:
        jane = Visitor(browser, server.url)
        jane.go(re.search(r"http\S+#\S+", server.output)[0])
        yield jane
        jane.context.close()
    assert jane.troubles == []


def test_a_room_is_reviewed_corrected_and_reported_on_without_a_terminal(jane):
    for step in (upload, describe_the_deal, correct_a_cell, switch_the_structure, ask, draft):
        step(jane.page)
        jane.assert_accessible()

    jane.expect_refusal(409)  # If the review is still taking in the last change.
    turn_to(jane.page, "Export")
    with jane.page.expect_download(timeout=REVIEW_MS) as saved:
        jane.page.get_by_role("link", name="Red-flag report, Word").click()
    report = "".join(docx.Document(saved.value.path()).element.xpath("//w:t/text()"))
    assert "asset purchase" in report.lower()
    assert NOTE in report
    assert SCRIPT in report


def turn_to(page, tab):
    page.get_by_role("navigation", name="This matter").get_by_role("link", name=tab).click()
    expect(page.locator(".tabs [aria-current]")).to_have_text(tab)
    page.wait_for_load_state()


def upload(page):
    page.get_by_label("Name").fill("Project Heron")
    page.get_by_role("button", name="Create the matter").click()
    page.wait_for_url("**/files")
    page.set_input_files("#folder-input", ROOM)
    page.wait_for_selector("#stage[data-stage=reviewed]", timeout=REVIEW_MS)
    expect(page.get_by_role("main")).to_contain_text("could not be read")


def describe_the_deal(page):
    turn_to(page, "Deal")
    page.get_by_role("button", name="Use “Quillmere Telemetry, Inc.”").click()
    page.get_by_label("Stock purchase").check()
    page.get_by_label("Buyer", exact=True).fill("Ostrevale Holdings, Inc.")
    page.get_by_role("button", name="Save the deal").click()
    page.wait_for_url("**saved*")
    page.wait_for_selector("#deal-stage[data-stage=reviewed]", timeout=REVIEW_MS)


def correct_a_cell(page):
    turn_to(page, "Grid")
    expect(page.get_by_role("rowheader", name=SCRIPT)).to_be_visible()
    keys = page.locator("#cells thead th").evaluate_all("all => all.map(th => th.dataset.key)")
    row = page.get_by_role("row").filter(has=page.get_by_role("rowheader", name="Halvestone"))
    cell = row.first.locator("th, td").nth(keys.index("change_of_control"))

    cell.click()
    panel = page.locator("#dock-panel")
    expect(panel).to_contain_text("Amendment No. 1")
    expect(page.locator("#dock-source .source-quote").first).to_be_in_viewport()
    panel.locator(".panel-history .quote").first.click()
    expect(page.locator("#dock-source [data-page] .source-quote").first).to_be_in_viewport()

    panel.get_by_role("button", name="Correct").click()
    panel.get_by_label("Effect", exact=True).select_option("consent")
    panel.get_by_role("textbox", name="Note").fill(NOTE)
    panel.get_by_role("button", name="Save correction").click()
    expect(cell.get_by_role("img", name="Corrected")).to_be_visible()


def switch_the_structure(page):
    turn_to(page, "Overview")
    page.get_by_role("button", name="Switch to asset purchase").click()
    expect(page.locator("#structures thead .chosen")).to_contain_text("Asset purchase")
    expect(page.locator("#lag")).to_have_text("", timeout=REVIEW_MS)
    expect(page.get_by_role("main")).to_contain_text(SCRIPT)


def ask(page):
    turn_to(page, "Ask")
    page.get_by_label("Your question").fill("Which law governs the Wexmoor lease?")
    page.keyboard.press("Enter")
    page.locator(".cite").first.click()
    expect(page.locator("#dock-source")).to_contain_text("Wexmoor")
    expect(page.locator("#dock-source .source-quote").first).to_be_in_viewport()


def draft(page):
    turn_to(page, "Draft")
    page.get_by_role("link", name="Consent requests").first.click()
    page.get_by_role("button", name="Write the draft").click()
    expect(page.locator(".paper")).to_contain_text("Quillmere", timeout=REVIEW_MS)
    expect(page.locator(".paper mark").first).to_be_visible()
