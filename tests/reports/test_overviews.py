"""Risk, departures from a form and what was sent, as the report and the chart show them."""

from dataclasses import replace

import pytest
from openpyxl import load_workbook

from tests.support.reviews import Room, with_families
from tests.support.stored_matter import CALL
from veridict.analysis.findings import Doubt
from veridict.llm.asking import Rejection
from veridict.reports import sent
from veridict.reports.deliver import write_deliverables
from veridict.results.cells import Rival
from veridict.results.documents import Departure, Form
from veridict.results.risk import Rating, RiskSummary

FORM = "Either party may terminate on 30 days' notice."
CHANGED = "Either party may terminate on <b>90</b> days' notice."


def risk(rating, score, name):
    counts = dict.fromkeys(("critical", "high", "medium", "low", "open_questions"), 1)
    report = f"contracts/{name}.html"
    return RiskSummary(rating=rating, score=score, headline="=1+1", report=report, **counts)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    room, on_form = Room(), Form(number=1, contracts=3, departures=())
    mild = room.contract("a.pdf", [FORM], risk=risk(Rating.LOW, 1.0, "a"), form=on_form, heard=True)
    room.contract("b.pdf", [FORM, "Signed."], form=on_form)
    odd = room.contract("c.pdf", [CHANGED], risk=risk(Rating.HIGH, 7.0, "c"))
    departure = Departure(
        kind="changed",
        evidence=odd.quote(CHANGED, "9"),
        other_path="a.pdf",
        other_quote=FORM,
        changed=[(30, 39)],
        other_changed=[(30, 32)],
        from_form=True,
    )
    odd.facts["form"] = on_form.model_copy(update={"departures": (departure,)})
    split = (Rival(value="found", votes=8), Rival(value="not_found", votes=7))
    odd.doubts("exclusivity", CHANGED, probability=0.6, rivals=split)
    mild.finds(
        "termination_for_convenience",
        FORM,
        terms={"notice": 30},
        agreed_terms=("notice",),
        unmeasured=(Doubt.UNMEASURED_MODELS,),
    )
    call = replace(CALL, host="models.example.com", cost=0.75)
    calls = [call, replace(call, key="another", outcome=Rejection.NOT_JSON)]
    ledger = {
        "sent": sent.recipients(calls, {CALL.subject.document_id: "a.pdf"}),
        "metrics": sent.measures(calls, []),
    }
    folder = tmp_path_factory.mktemp("overviews")
    write_deliverables(with_families(room.review()).model_copy(update=ledger), room, folder)
    return folder


def values(sheet):
    return list(sheet.iter_rows(min_row=2, values_only=True))


def test_with_no_model_both_say_that_nothing_was_sent(delivered):
    book = load_workbook(delivered / "chart.xlsx")
    assert dict(values(book["Key"]))["What was sent"].startswith("No text was sent")
    assert not {"Sent", "Departures"} & set(book.sheetnames)
    assert "No text was sent" in (delivered / "report.html").read_text("utf-8")


def test_the_chart_ranks_contracts_and_puts_one_that_is_not_rated_above_a_mild_one(folder):
    sheet = load_workbook(folder / "chart.xlsx")["Risk"]
    ratings = [row[1:3] for row in values(sheet)]
    assert ratings == [("c.pdf", "High"), ("b.pdf", "Not rated"), ("a.pdf", "Low")]
    assert (sheet["J2"].data_type, sheet["K2"].hyperlink.target[-6:]) == ("s", "c.html")


def test_the_chart_has_the_departures_the_rivals_and_what_was_sent(folder):
    book = load_workbook(folder / "chart.xlsx")
    assert values(book["Departures"])[0][2:7] == ("c.pdf", "Changed", "<b>90</b>", CHANGED, FORM)
    assert "found (8 votes); not found (7 votes)" in values(book["Review queue"])[0][5]
    assert "[Agreed, error not measured: length of notice]" in str(values(book["Chart"]))
    facts = dict(values(book["Sent"]))
    assert (facts["Cost"], facts["Contract sent"]) == ("$1.50", "a.pdf")
    assert facts["Replies that were JSON"].startswith("Alert: 50.0%")


def test_the_report_shows_the_same(visit, folder):
    page = visit(folder / "report.html")
    assert "was sent to 1 language model at models.example.com" in page.inner_text("#coverage")
    assert page.locator("#risks a").first.get_attribute("href") == "contracts/c.html"
    assert page.locator("#forms mark").all_inner_texts() == ["<b>90</b>", "30"]
    assert "No departure found in a.pdf, b.pdf." in page.inner_text("#forms")
    assert "found (8 votes); not found (7 votes)" in page.inner_text("#queue-table")
    assert "Alert. Replies that were JSON: 50.0%" in page.inner_text("#sent")
    page.click("#grid-table [data-row='f1'][data-key='termination_for_convenience']")
    assert "agreed, error not measured" in page.inner_text("#panel")
