"""The report in a real browser, from a folder that was moved after it was written."""

from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from tests.support.reviews import Room
from tests.support.small_room import CONTROL, TERRITORY
from veridict.documents.model import Flag, FlagKind
from veridict.results.documents import Party, Status

HIGHLIGHTED = """() => [...document.querySelectorAll("main span")]
    .filter((span) => getComputedStyle(span).backgroundColor !== "rgba(0, 0, 0, 0)")
    .map((span) => [span.textContent, span.getBoundingClientRect().bottom < innerHeight])"""


@pytest.fixture
def report(visit, delivered):
    return visit(delivered / "report.html")


def cell(page, number, provision):
    return page.locator(f"#grid-table [data-row='f{number}'][data-key='{provision}']")


def contracts(page):
    return page.locator("#grid-table tbody th .text").all_inner_texts()


def follow(page, link):
    with page.context.expect_page() as opened:
        link.click()
    opened.value.wait_for_load_state()
    return opened.value


def test_the_report_leads_with_what_was_not_read_and_states_the_error(report):
    assert "1 file could not be read" in report.locator("main > section").first.inner_text()
    coverage = report.inner_text("#coverage")
    for words in ("1 not read", "Credit.pdf", "It needs a password.", "Partly unread (p. 2)"):
        assert words in coverage
    error = report.inner_text("#error")
    assert "US commercial contracts filed with the SEC" in error
    assert "0.5%\t11" in error
    assert "1 cell where the provision has too few labelled examples" in error


def test_a_cell_shows_its_terms_quote_and_votes_and_links_to_its_pdf_page(report, room):
    cell(report, 1, "change_of_control").click()
    for words in (CONTROL, "termination right", "Rules"):
        assert words in report.inner_text("#panel")
    address = urlsplit(report.locator("#panel figure a").first.evaluate("link => link.href"))
    assert address.fragment == "page=3"
    assert Path(url2pathname(address.path)).read_bytes() == room.drafts[0].original
    cell(report, 1, "audit_rights").click()
    assert "Error not measured: the provision has too few" in report.inner_text("#panel")


def test_one_click_in_the_queue_opens_the_text_at_the_highlighted_quote(report):
    link = report.locator("#queue-table tr", has_text="Non-compete").locator("figure a")
    view = follow(report, link)
    view.wait_for_function("() => scrollY > 0")
    assert view.evaluate(HIGHLIGHTED) == [[TERRITORY, True]]


def test_the_grid_and_the_queue_are_searched_and_filtered(report):
    grid = report.locator("#grid-filters")
    grid.get_by_label("Search").fill("SOCIETE inspect")
    assert contracts(report) == ["Société Pellwick: Supply Agreement"]
    grid.get_by_label("Search").fill("")
    grid.locator("[name=provision]").select_option("anti_assignment")
    grid.locator("[name=standing]").select_option(label="unsettled")
    assert contracts(report) == ["Lease.pdf"]
    report.locator("#deals summary", has_text="Exclusivity").click()
    report.locator("[data-queue=exclusivity]").click()
    assert report.locator("#queue-table tbody th button").all_inner_texts() == ["Exclusivity"]


def test_the_grid_works_by_keyboard_alone(report):
    report.locator("#grid-filters [name=standing]").focus()
    for key in ("Tab", "ArrowRight", "ArrowDown", "ArrowDown", "ArrowRight", "Enter"):
        report.keyboard.press(key)
    assert report.inner_text("#panel h2") == "Assignment"
    assert "Lease.pdf" in report.inner_text("#panel")
    report.keyboard.press("Escape")
    assert report.is_hidden("#panel")
    assert cell(report, 3, "anti_assignment").evaluate("cell => cell === document.activeElement")


def test_a_phone_needs_no_sideways_scrolling(report):
    report.set_viewport_size({"width": 375, "height": 700})
    assert report.evaluate("document.documentElement.scrollWidth") <= 375


def test_a_large_room_is_drawn_in_part_but_searched_and_printed_whole(visit, deliver):
    room = Room()
    for number in range(60):
        room.contract(f"Contract {number}.txt", ["Terms."], format="text")
    report = visit(deliver(room) / "report.html")
    assert len(contracts(report)) == 50
    report.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert len(contracts(report)) == 60
    report.locator("#grid-filters").get_by_label("Search").fill("59")
    assert contracts(report) == ["Contract 59.txt"]


def test_markup_in_names_and_quotes_is_shown_and_never_runs(visit, deliver):
    text = """<!--<script>"'><img src=x onerror=alert(1)>{{ 7*7 }}"""
    quote = f"</script><script>alert(2)</script>{text}"
    room = Room()
    draft = room.contract(
        text,
        [quote],
        format="html",
        title=quote,
        contract_type=text,
        parties=(Party(name=quote, role=text),),
        flags=(Flag(FlagKind.MARKUP, quote),),
    )
    draft.doubts("non_compete", quote, section=quote, probability=0.6, terms={"bound": (quote,)})
    room.file(f"{text}.pdf", Status.UNREADABLE, quote)
    report = visit(deliver(room) / "report.html")
    assert contracts(report) == [f"{quote}: {quote}"]
    assert f"{text}.pdf" in report.inner_text("#coverage")
    cell(report, 1, "non_compete").click()
    assert report.inner_text("#panel blockquote") == quote
    view = follow(report, report.locator("#panel figure a"))
    assert view.inner_text("main").strip() == quote
    assert report.locator("img").count() == view.locator("img, script").count() == 0
