"""The report on an amended room under a deal, in a real browser."""

import pytest

from tests.reports.test_report import HIGHLIGHTED, follow
from tests.support.amended_room import CONSENT, amended_desk, deliver_desk
from tests.support.desk import TARGET
from veridict.reports.digest import Digest
from veridict.reports.html.report import render_report
from veridict.results.certificate import Certificate, Stratum


@pytest.fixture
def report(visit, amended):
    return visit(amended / "report.html")


def test_it_leads_with_the_actions_and_links_only_to_files_that_are_there(report, amended):
    assert report.locator("main > section").first.get_attribute("id") == "deal"
    first = report.locator(".actions tbody tr").first.inner_text()
    assert "Alder Foods LLC" in first
    assert "Prior consent" in first
    names = [link.get_attribute("href") for link in report.locator(".delivered a").all()]
    assert {"red-flag-report.docx", "consents.xlsx"} <= set(names)
    assert [name for name in names if not (amended / name).is_file()] == []
    assert "Missing: Amendment No. 1" in report.inner_text("#families")
    assert "alder 1.txt" in report.inner_text("#changes")
    report.set_viewport_size({"width": 375, "height": 700})
    assert report.evaluate("document.documentElement.scrollWidth") <= 375


def test_a_family_opens_to_a_term_in_force_its_history_and_the_amending_words(report):
    family = report.locator("#families th button", has_text="Alder")
    family.click()
    report.click("#panel button[data-key=change_of_control]")
    assert report.locator("#panel .note b").all_inner_texts() == [
        "Set by Master Supply Agreement",
        "Replaced by Amendment No. 1",
    ]
    view = follow(report, report.locator("#panel figure a").first)
    assert view.title() == "alder 1.txt"
    assert CONSENT in "".join(words for words, _ in view.evaluate(HIGHLIGHTED))
    report.keyboard.press("Escape")
    assert family.evaluate("button => button === document.activeElement")


def test_a_flags_quote_opens_at_its_place(report):
    view = follow(report, report.locator(".matters a[target]").first)
    assert view.evaluate(HIGHLIGHTED) != []


def test_the_queue_keeps_the_reviews_order_and_decisions_show(report, desk):
    titles = report.locator("#queue-table tbody th button").all_inner_texts()
    assert titles == [question.title for question in desk.review.queue.pressing[:10]]
    assert "1 stale decision" in report.inner_text("#deal")
    report.locator("#grid-table td.ruled button").click()
    assert "Confirmed by Reviewer, 15 Jan 2027. Read in full." in report.inner_text("#panel")
    report.locator("#grid-table td.stale button").click()
    assert "Stale decision" in report.inner_text("#panel .warning")
    report.locator("#grid-filters [name=rows]").select_option("documents")
    assert report.locator("#grid-table tbody tr").count() == 4


def test_with_no_deal_it_names_the_likely_target_and_how_to_start(visit, tmp_path):
    report = visit(deliver_desk(amended_desk(None), tmp_path) / "report.html")
    assert TARGET in report.inner_text("#deal")
    assert "veridict init" in report.inner_text("#deal")
    assert report.locator("a[href^=red-flag]").count() == 0


def test_notices_and_the_certificate_are_shown(desk):
    stratum = Stratum(cells=90, drawn=30, checked=30, wrong=0, error_bound=0.1, more_to_draw=0)
    certificate = Certificate(
        seed=7,
        confidence=0.95,
        wanted=0.1,
        checked_by=("Reviewer",),
        found=stratum,
        not_found=stratum,
        error_bound=0.1,
        missed_bound=9,
    )
    update = {"certificate": certificate, "notices": ("<b>.csv has no amounts.",)}
    page = render_report(Digest(desk.review.model_copy(update=update))).decode()
    assert " ".join(certificate.in_words()) in page
    assert "&lt;b&gt;.csv has no amounts." in page
