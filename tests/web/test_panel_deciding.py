"""Deciding in the panel, alone and beside a colleague."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.boards import DEAL, ROOM, reviewed
from tests.support.desk import HIDDEN

OPEN = "url => import('/static/js/panel.js').then(panel => panel.openPanel(url))"
SLIP = """async () => {
  const { decide, undo } = await import("/static/js/panel.js");
  decide("dismiss");
  await undo();
}"""
SELECT = """words => {
  const walker = document.createTreeWalker(document.querySelector(".source"), NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  const node = nodes.find((each) => each.data.includes(words));
  const start = node.data.indexOf(words);
  getSelection().setBaseAndExtent(node, start, node, start + words.length);
}"""


@pytest.fixture(scope="module")
def ana(served):
    files = ("pellwick.txt", "tarnwick.txt", "alder.txt", "alder 1.txt")
    return reviewed(served, {name: ROOM[name] for name in files})


class Desk:
    """A lawyer on a page that binds no key of its own."""

    def __init__(self, visitor, lawyer):
        self.lawyer, self.visitor = lawyer, visitor(lawyer.person.key)
        self.matter = f"/matters/{lawyer.permit.matter.id}"
        self.page = self.visitor.go(f"{self.matter}/export")
        self.panel = self.page.locator("#dock-panel")
        self.answer = self.panel.locator(".panel-answer")
        self.alert = self.panel.locator(".panel-alert")

    def open(self, file, rest=""):
        family = self.lawyer.row(file)["id"]
        assert self.page.evaluate(OPEN, f"{self.matter}/panel/families/{family}{rest}")

    def press(self, key):
        self.page.keyboard.press(key)

    def click(self, name):
        self.panel.get_by_role("button", name=name, exact=True).click()

    def field(self, name):
        return self.panel.get_by_label(name, exact=True)

    def shows(self, words):
        expect(self.panel.locator("[data-part=body]")).to_contain_text(words)


@pytest.fixture
def desk(visitor, ana):
    return Desk(visitor, ana)


def test_keys_decide_and_undo_one_after_another(desk, ana):
    desk.page.set_viewport_size({"width": 1280, "height": 720})
    desk.open("alder.txt", "/cells/change_of_control")
    expect(desk.page.locator(".source-quote").first).to_contain_text("consent")
    expect(desk.panel.get_by_role("button", name="Dismiss")).to_be_in_viewport(ratio=1)
    desk.panel.locator(".panel-history .quote").first.click()
    expect(desk.page.locator(".source-quote").first).to_contain_text("Customer may terminate")
    desk.visitor.assert_accessible()

    desk.click("Add a note")
    desk.page.keyboard.type("checked, and decided")
    desk.open("pellwick.txt")
    desk.open("alder.txt", "/cells/change_of_control")
    desk.press("c")
    desk.shows("checked, and decided")
    expect(desk.panel.locator("#panel-note")).to_be_hidden()
    desk.page.evaluate(SLIP)
    desk.shows("Withdrawn by Ana Roe")
    assert ana.cell("alder.txt", "change_of_control")["mark"]["ruling"] == "confirmed"
    desk.open("pellwick.txt", "/cells/governing_law")
    desk.press("u")
    expect(desk.panel.locator("h2")).to_have_text("Change of control")
    expect(desk.page.locator(".toast")).to_have_text(re.compile("Undone.*Change of control.*Alder"))
    expect(desk.panel.locator(".notice.decided")).to_have_count(0)
    cell = ana.cell("alder.txt", "change_of_control")
    assert (cell["mark"], len(cell["decisions"])) == (None, 4)


def test_a_typed_correction_survives_a_look_elsewhere_and_a_mistake(desk, ana):
    desk.visitor.expect_refusal(422)
    desk.open("alder.txt", "/cells/cap_on_liability")
    desk.press("e")
    desk.click("Save correction")
    expect(desk.panel.locator("form .error")).to_contain_text("Nothing has been changed")
    desk.field("Amount").fill("750000")
    desk.field("Currency").fill("dollars")
    desk.field("Fraud").uncheck()
    desk.open("pellwick.txt")
    desk.visitor.assert_accessible()
    desk.open("alder.txt", "/cells/cap_on_liability")
    desk.click("Save correction")
    expect(desk.panel.locator("form .error")).to_contain_text("Currency: 'dollars' cannot be read")
    expect(desk.field("Currency")).to_be_focused()
    desk.visitor.assert_accessible()
    desk.field("Currency").fill("EUR")
    desk.press("Enter")
    expect(desk.answer).to_contain_text("EUR 750,000")
    terms = {t["key"]: t["value"] for t in ana.cell("alder.txt", "cap_on_liability")["terms"]}
    assert terms["carve_outs"] == ["gross_negligence", "confidentiality"]


def test_a_missed_clause_is_quoted_from_the_selection(desk, ana):
    desk.open("pellwick.txt", "/cells/source_code_escrow")
    desk.press("e")
    desk.click("Save correction")
    expect(desk.panel.locator("form .error")).to_contain_text("Select the words")
    expect(desk.page.locator(".source")).to_contain_text(HIDDEN)
    desk.page.evaluate(SELECT, HIDDEN)
    expect(desk.panel.locator("label:has([value=selected])")).to_contain_text(HIDDEN)
    desk.click("Save correction")
    desk.shows("Found (corrected)")
    assert [e["quote"] for e in ana.cell("pellwick.txt", "source_code_escrow")["evidence"]] == [
        HIDDEN
    ]


def test_a_provision_added_beside_its_panel_is_the_users_own_decision(desk, ana):
    desk.open("pellwick.txt", "/cells/insurance")
    expect(desk.page.locator(".source")).to_contain_text(HIDDEN)
    desk.page.evaluate(SELECT, HIDDEN)
    desk.page.get_by_role("button", name="Add a missed provision").click()
    desk.page.get_by_role("button", name="Add the provision").click()
    desk.shows("Found (corrected)")
    expect(desk.page.locator(".source-scroll")).to_be_focused()
    expect(desk.alert).to_be_empty()
    desk.press("u")
    desk.shows("Withdrawn by Ana Roe")
    assert not ana.cell("pellwick.txt", "insurance")["found"]


def test_an_action_a_flag_and_a_link_are_corrected_from_the_family(desk, ana):
    family = ana.family("pellwick.txt")
    flag = family["flags"][0]
    desk.open("pellwick.txt")
    desk.click(flag["title"])
    desk.click("Correct")
    desk.field("The right severity").select_option("Critical")
    desk.click("Save correction")
    desk.shows("Corrected by Ana Roe")

    desk.open("pellwick.txt")
    desk.click(family["row"]["action"]["label"])
    desk.click("Correct")
    desk.field("The right result").select_option("Right to terminate")
    ana.call("PUT", "deal", json=DEAL | {"structure": "forward_merger"})
    ana.finish()
    desk.click("Save correction")
    expect(desk.alert).to_contain_text("Your correction was for the stock purchase")
    desk.visitor.assert_accessible()
    ana.call("PUT", "deal", json=DEAL)
    ana.finish()
    desk.click("Apply it to the forward merger")
    desk.click("Apply it to the stock purchase")
    expect(desk.answer).to_have_text("Right to terminate")
    flags = ana.family("pellwick.txt")["flags"]
    assert [f["severity"] for f in flags if f["subject"] == flag["subject"]] == ["critical"]

    desk.open("alder.txt")
    desk.panel.get_by_role("button", name="Its place in the family").last.click()
    desk.click("Correct")
    desk.field("Find its agreement").fill("tarnwick.txt")
    desk.field("It belongs with").select_option(label="tarnwick.txt")
    desk.click("Save correction")
    expect(desk.answer).to_have_text("Belongs with tarnwick.txt")
    ana.finish()
    expect(desk.panel.locator("header")).to_contain_text("Tarnwick Mills")
    expect(desk.alert).to_be_empty()
    desk.press("u")
    desk.shows("Withdrawn by Ana Roe")
    ana.finish()
    assert ana.row("alder 1.txt")["id"] == ana.row("alder.txt")["id"]


def test_two_lawyers_on_one_cell_never_overwrite_each_other_unawares(desk, visitor, ana):
    other = Desk(visitor, ana.colleague("Ben <b>Doe</b>"))
    desk.visitor.expect_refusal(409)

    def law():
        cell = ana.cell("tarnwick.txt", "governing_law")
        return cell["found"] and cell["terms"][0]["value"]

    def begin(at, state):
        at.click("Correct")
        at.field("Law").fill(state)

    def ben_corrects(state):
        begin(other, state)
        other.click("Save correction")
        expect(other.answer).to_contain_text(state)

    for each in (desk, other):
        each.open("tarnwick.txt", "/cells/governing_law")

    # A change that arrives while Ana reads takes her buttons away until she has seen it.
    ben_corrects("Texas")
    expect(desk.alert).to_contain_text("Ben <b>Doe</b> corrected this")
    desk.press("c")
    desk.press("c")
    expect(desk.alert.get_by_role("button")).to_be_focused()
    desk.press("Enter")
    assert len(ana.cell("tarnwick.txt", "governing_law")["decisions"]) == 1

    # One that arrives while she types leaves her form alone, and she chooses.
    begin(desk, "Ohio")
    ben_corrects("Utah")
    desk.panel.get_by_role("button", name="Save correction").dblclick()
    expect(desk.alert).to_contain_text("Law: Utah. Your correction has not been saved.")
    expect(desk.field("Law")).to_have_value("Ohio")
    desk.visitor.assert_accessible()
    desk.click("Keep theirs")
    expect(desk.answer).to_contain_text("Utah")
    assert law() == "Utah"

    begin(desk, "Ohio")
    other.click("Dismiss")
    other.shows("Not found (corrected)")
    desk.click("Save correction")
    expect(desk.alert).to_contain_text("dismissed this")
    assert law() is False
    desk.click("Apply mine")
    expect(desk.answer).to_contain_text("Ohio")
    expect(other.alert).to_contain_text("Ana Roe corrected this")

    # Ben's undo does not reach past her decision.
    other.press("u")
    expect(other.page.locator("#toasts")).to_contain_text("Nothing was undone: Ana Roe corrected")
    assert law() == "Ohio"


def test_a_confirmation_that_comes_too_late_is_not_recorded(visitor, ana):
    desk = Desk(visitor, ana)
    desk.visitor.expect_refusal(409)
    desk.page.route_web_socket("**/events*", lambda socket: None)  # Its events do not arrive.
    desk.page.reload()
    desk.open("pellwick.txt", "/cells/governing_law")
    seen = ana.cell("pellwick.txt", "governing_law")
    ana.colleague("Cy Major").decide("correct", seen, terms={"law": "Iowa"})
    desk.press("c")
    expect(desk.alert).to_contain_text("Your decision was not recorded")
    expect(desk.answer).to_contain_text("Iowa")
    assert ana.cell("pellwick.txt", "governing_law")["mark"]["by"] == "Cy Major"
