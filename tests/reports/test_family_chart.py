from datetime import datetime

import pytest
from openpyxl import load_workbook

from tests.support.amended_room import CONSENT, amended_desk
from tests.support.workbooks import anchors_exist, blank_cells, column, followed, records
from veridict.reports.chart.workbook import render_chart
from veridict.reports.digest import Digest


@pytest.fixture(scope="module")
def book(amended):
    return load_workbook(amended / "chart.xlsx")


def test_the_first_sheet_has_a_row_a_family_and_the_second_a_row_a_document(book):
    assert book.sheetnames[:2] == ["Chart", "By document"]
    assert column(book["Chart"], "Counterparty") == ["Alder Foods LLC", "Birch Foods LLC"]
    assert len(records(book["By document"])) == 4
    assert blank_cells(book) == []


def test_a_replaced_clause_is_no_longer_the_answer_and_the_new_one_is_quoted(book):
    alder = records(book["Chart"])[0]
    assert "[As replaced by Amendment No. 1]" in alder["Change of control"].value
    assert alder["Change of control"].offset(column=1).value.startswith("Amdt 1")
    evidence = followed(book, alder["Change of control"])
    assert CONSENT in evidence["Quote"].value
    assert evidence["Document"].value == "alder 1.txt"
    assert alder["Result for this deal"].value.startswith("Consent")
    assert "[Deleted by Amendment No. 1]" in alder["Non-compete"].value


def test_a_clause_that_nothing_changed_leads_to_the_agreement(book):
    evidence = followed(book, records(book["Chart"])[0]["Governing law"])
    assert evidence["Document"].value == "alder.txt"
    assert "Delaware" in evidence["Quote"].value


def test_the_history_has_each_version_oldest_first(book):
    control = [r for r in records(book["History"]) if r["Provision"].value == "Change of control"]
    assert [row["What it did"].value for row in control] == ["Set", "Replaced"]
    assert "sixty (60) days" in control[0]["Quote"].value


def test_a_missing_amendment_is_named_and_no_chance_is_given_for_what_it_may_hold(book):
    birch = records(book["Chart"])[1]
    assert "Missing: Amendment No. 1" in birch["Gaps"].value
    assert "[Not in the room: Amendment No. 1]" in birch["Most favoured nation"].value
    assert "chance" not in birch["Most favoured nation"].value


def test_the_term_is_a_real_date(book):
    assert records(book["Chart"])[0]["Current expiry"].value == datetime(2027, 2, 28)


def test_decisions_show_on_their_cells_and_in_the_log(book):
    alder, birch = records(book["Chart"])
    assert "[Confirmed by Reviewer, 15 Jan 2027. Read in full.]" in alder["Governing law"].value
    assert (alder["Reviewer"].value, alder["Comment"].value) == ("Reviewer", "Read in full.")
    assert "[Stale decision (confirmed by Reviewer" in birch["Cap on liability"].value
    assert birch["Review status"].value == "1 stale decision"
    assert [s.partition(".")[0] for s in column(book["Review log"], "Status")] == [
        "Stands",
        "Stale",
    ]


def test_the_queue_is_the_reviews_own_with_the_rest_apart(book, desk):
    queue = desk.review.queue
    for name, questions in (("Review queue", queue.pressing), ("Other open points", queue.rest)):
        listed = zip(column(book[name], "Document"), column(book[name], "Decide as"), strict=True)
        assert list(listed) == [(question.path, question.about) for question in questions]


def test_every_flag_is_listed_and_every_link_finds_its_words(book, desk, amended):
    assert column(book["Flags"], "Finding") == [flag.finding for flag in desk.review.deal.flags]
    assert anchors_exist(book, amended) == {True}


def test_with_no_deal_the_terms_stay_and_the_deals_columns_go(tmp_path):
    (tmp_path / "chart.xlsx").write_bytes(render_chart(Digest(amended_desk(None).review)))
    book = load_workbook(tmp_path / "chart.xlsx")
    alder = records(book["Chart"])[0]
    assert "As replaced" in alder["Change of control"].value
    assert "Result for this deal" not in alder
    assert "Flags" not in book.sheetnames
    assert blank_cells(book) == []


def test_the_same_review_gives_the_same_bytes(desk):
    assert render_chart(Digest(desk.review)) == render_chart(Digest(amended_desk().review))
