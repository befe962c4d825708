from datetime import date, datetime
from io import BytesIO

import pytest
from docx import Document
from openpyxl import load_workbook

from tests.support.advised_room import CLAUSE, AdvisedRoom, mark
from tests.support.amended_room import CONSENT
from tests.support.reviews import Room
from tests.support.workbooks import anchors_exist, blank_cells, column, records
from veridict.reports.consents import consents_files
from veridict.reports.digest import Digest
from veridict.results.dates import NoticeTerms
from veridict.results.positions import Step

CLEARED = "Considered, not triggered"


def with_step(room, family, step, **position):
    usual = {"provision": "change_of_control", "rule": "control_shares", "reason": "It is caught."}
    steps = (Step(evidence=family.deal.evidence, **usual | step),)
    deal = family.deal.model_copy(update={"steps": steps, **position})
    room.families[-1] = family.model_copy(update={"deal": deal})


@pytest.fixture(scope="module")
def digest():
    room = AdvisedRoom(closing=date(2027, 1, 29))
    notices = (
        NoticeTerms(party="Wren, Inc.", address="1 Own Street"),
        NoticeTerms(party="Alder Ltd", address="2 Mill Lane", methods=("courier",)),
    )
    alder = room.family("Alder Ltd", "consent", amount=900_000, notices=notices)
    room.flag(alder, provisions=("change_of_control",))
    step = {"action": "consent", "label": "Prior consent", "send_by": date(2026, 12, 30)}
    with_step(room, alder, step | {"settled": True}, mark=mark())
    birch = room.family("=Birch LLC", "notice", settled=False, notices=notices[:1])
    step = {"action": "notice", "label": "Later notice", "settled": False}
    with_step(room, birch, step, doubt="The clause is in doubt.")
    room.family("Cedar plc", "payment")
    room.family("Damson Co", "none", settled=False)
    room.family("Elm Inc", "review", settled=False)
    room.family("Fir GmbH", "none")
    return Digest(room.review())


@pytest.fixture(scope="module")
def files(digest):
    return consents_files(digest)


@pytest.fixture(scope="module")
def book(files):
    return load_workbook(BytesIO(files["consents.xlsx"]))


def test_each_contract_is_triggered_or_not_cleared_or_cleared(book):
    assert column(book["Schedule"], "Counterparty") == ["Alder Ltd", "Cedar plc", "=Birch LLC"]
    assert column(book["Not cleared"], "Counterparty") == ["Damson Co", "Elm Inc"]
    assert column(book[CLEARED], "Counterparty") == ["Fir GmbH"]
    assert column(book[CLEARED], "Reason") == ["Reason 6."]
    assert book["Schedule"]["A1"].value.startswith("2 not cleared")
    assert blank_cells(book) == []


def test_a_row_has_what_a_letter_needs(book):
    alder = records(book["Schedule"])[0]
    expected = {
        "Action": "Prior consent",
        "Certainty": "Settled",
        "Send by": datetime(2026, 12, 30),
        "Annual value": 900_000,
        "Proposed closing condition": "Yes",
        "Trigger text": CLAUSE,
        "Address": "2 Mill Lane",
        "Method": "Courier",
        "Lawyer's decision": "Confirmed by Reviewer, 14 Jan 2027.",
    }
    assert {heading: alder[heading].value for heading in expected} == expected
    assert "past" in alder["Send by"].number_format
    assert alder["Source"].hyperlink.location == "page=2"


def test_an_unsettled_row_says_why_and_never_borrows_the_targets_address(book):
    birch = records(book["Schedule"])[2]
    assert birch["Certainty"].value == "Unsettled. The clause is in doubt."
    assert birch["Address"].value == "None found in the clause"
    assert birch["Counterparty"].data_type == "s"


def test_each_structure_counts_every_contract_once(book):
    stock, assets, *_ = book["Count by structure"].iter_rows(min_row=2, values_only=True)
    assert stock == ("Stock purchase (this deal)", 1, 0, 1, 1, 2, 1, 1)
    assert assets == ("Asset purchase", 6, 0, 0, 0, 0, 0, 0)


def test_the_word_tables_say_the_same(files):
    counts, *lists = (
        [[cell.text for cell in row.cells] for row in table.rows[1:]]
        for table in Document(BytesIO(files["consents.docx"])).tables
    )
    assert counts[0][1:] == ["1", "0", "1", "1 (1)", "2", "1"]
    assert [[row[0] for row in rows] for rows in lists] == [["1", "2", "3"], ["4", "5"], ["6"]]
    assert "Unsettled" in lists[0][2][2]
    assert all(row[2].startswith("Not cleared") for row in lists[1])


def test_the_trigger_is_the_clause_as_amended_and_its_link_finds_it(amended):
    book = load_workbook(amended / "consents.xlsx")
    alder = records(book["Schedule"])[0]
    assert CONSENT in alder["Trigger text"].value
    assert "with Amendment No. 1 dated 1 May 2024" in alder["Contract as amended"].value
    assert anchors_exist(book, amended) == {True}


def test_the_same_review_gives_the_same_bytes_and_no_deal_no_files(digest, files):
    assert consents_files(digest) == files
    assert consents_files(Digest(Room().review())) == {}


def test_a_deal_with_no_contracts_gives_empty_lists():
    files = consents_files(Digest(AdvisedRoom().review()))
    assert records(load_workbook(BytesIO(files["consents.xlsx"]))["Schedule"]) == []
