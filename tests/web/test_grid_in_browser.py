"""Working the grid: the keyboard, the history, a colleague's change and a new column."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.boards import reviewed
from tests.support.grids import ROOM, cell
from veridict.server.web.pages.grid import table

SELECTED = re.compile("selected")


@pytest.fixture(scope="module")
def ana(served):
    return reviewed(served, ROOM)


@pytest.fixture
def arrive(ana, visitor):
    def at(query=""):
        person = visitor(ana.person.key)
        return person, person.go(f"/matters/{ana.permit.matter.id}/grid{query}")

    return at


def test_filters_search_and_columns_are_in_the_address_and_back_undoes_them(ana, arrive):
    person, page = arrive()
    rows, everything = page.locator("#cells tbody tr"), len(ana.paths())
    page.evaluate("window.unreloaded = true")

    page.get_by_role("columnheader", name="Governing law").click()
    page.get_by_role("checkbox", name="Unreadable").check()
    expect(rows).to_have_text([re.compile("broken.pdf")])
    person.assert_accessible()
    page.get_by_role("link", name="Not found first").click()
    expect(page).to_have_url(re.compile(r"\?is.governing_law=unreadable&sort=governing_law&rev"))
    page.get_by_role("link", name="Remove Governing law: Unreadable").click()
    expect(rows).to_have_count(everything)

    page.get_by_role("searchbox").fill("tarnwick")
    expect(rows).to_have_count(1)
    page.get_by_role("button", name="Columns").click()
    page.get_by_role("checkbox", name="Insurance").check()
    page.get_by_role("checkbox", name="Revenue", exact=True).uncheck()
    expect(page.get_by_role("columnheader", name="Revenue")).to_have_count(0)
    expect(page.get_by_role("columnheader", name="Insurance")).to_have_count(1)

    while "q=" in page.url:
        page.go_back()
    expect(rows).to_have_count(everything)
    expect(page.get_by_role("searchbox")).to_have_value("")
    assert page.evaluate("window.unreloaded")


def test_the_panel_follows_the_arrow_keys_also_onto_the_next_page(ana, arrive, monkeypatch):
    monkeypatch.setattr(table, "PAGE", 2)
    families = ana.items("families", sort="counterparty")
    _, page = arrive("?sort=counterparty")
    panel, selected = page.locator("#dock-panel"), page.locator("#cells .selected")

    page.get_by_role("button", name="Add a column").press("Tab")
    while not page.locator("#cells:focus").count():
        page.keyboard.press("Tab")
    for key in ("End", "Enter"):
        page.keyboard.press(key)
    expect(panel.locator("h2")).to_have_text("Governing law")
    expect(selected).to_be_in_viewport(ratio=0.95)

    for key in ("ArrowLeft", "ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    expect(page).to_have_url(re.compile(f"offset=2&open={families[2]['id']}%2Findemnity"))
    expect(panel.locator("h2")).to_have_text("Indemnity")
    expect(panel).to_contain_text(families[2]["counterparty"])
    expect(selected).to_be_in_viewport(ratio=0.95)

    page.keyboard.press("Escape")
    expect(panel).to_be_hidden()
    expect(page.locator("#cells")).to_be_focused()
    assert "open=" not in page.url


def test_a_colleagues_change_leaves_the_scroll_the_focus_and_the_selection(ana, arrive):
    person, page = arrive(f"?open={ana.row('pellwick.txt')['id']}/governing_law")
    expect(page.locator("#dock-panel h2")).to_have_text("Governing law")
    person.assert_accessible()
    scrolled = page.locator("#grid-sheet").evaluate("sheet => sheet.scrollLeft")

    ben = ana.colleague("Ben Doe")
    ben.decide("correct", ben.cell("tarnwick.txt", "governing_law"), terms={"law": "Ohio"})

    expect(cell(page, "Tarnwick", "Governing law")).to_contain_text(re.compile("Ohio.*Corrected"))
    expect(cell(page, "Pellwick", "Governing law")).to_have_class(SELECTED)
    expect(page.locator("#cells")).to_be_focused()
    assert page.locator("#grid-sheet").evaluate("sheet => sheet.scrollLeft") == scrolled > 0


def test_a_question_becomes_a_column_that_fills_in_and_can_be_removed(ana, arrive):
    person, page = arrive()
    page.get_by_role("button", name="Add a column").click()
    person.expect_refusal(422)
    page.get_by_label("Heading").fill("Law <b>chosen</b>")
    page.get_by_role("button", name="Add the column").click()
    expect(page.get_by_role("alert")).to_contain_text("Give the column a question")
    person.assert_accessible()
    page.get_by_label("Question", exact=True).fill("Which law governs this Agreement?")
    page.get_by_role("button", name="Add the column").click()

    heading = page.get_by_role("columnheader", name="Law <b>chosen</b>")
    expect(heading).to_be_in_viewport()
    answer = cell(page, "Pellwick", "Law <b>chosen</b>")
    expect(answer).to_have_text("Filling in…")
    ana.finish()
    expect(answer).to_contain_text("Delaware")
    answer.click()
    expect(page.locator("#dock-panel h2")).to_have_text("Law <b>chosen</b>")

    page.keyboard.press("Escape")
    heading.click()
    page.get_by_role("button", name="Remove this column").click()
    expect(heading).to_have_count(0)
    assert ana.items("columns") == []
