import pytest

from tests.support.pdfs import ASSIGNMENT, CAP, CLAUSES, LAW, Paper, blocks, flags
from veridict.documents.model import FlagKind


def numbered(*folios):
    paper = Paper()
    for index, folio in enumerate(folios):
        paper.paragraphs([CLAUSES[index % 3]], y=650)
        paper.line_of(folio, 300, 40)
        paper.showPage()
    return paper.read()


@pytest.mark.parametrize(
    ("folios", "page"),
    [
        (["1", "2", "4", "5"], 3),
        (["- 1 -", "- 5 -", "- 6 -"], 2),
        (["Page 1 of 3", "Page 3 of 3"], 2),
        (["Page 1 of 9", "Page 2 of 9"], 2),
    ],
)
def test_pages_missing_from_the_copy_are_flagged_where_the_count_breaks(folios, page):
    assert flags(numbered(*folios)) == {FlagKind.UNREAD_PAGES: (page,)}


@pytest.mark.parametrize(
    "folios",
    [
        ["", "2", "3", "1", "2"],
        ["1", "2", "", "4", "5"],
        ["1", "2", "8", "4", "5"],
        ["1", "2", "4", "5", "3"],
        ["Page 1 of 2", "Page 2 of 2"],
    ],
)
def test_numbers_that_restart_or_are_left_off_or_misread_or_shuffled_are_no_gap(folios):
    assert not numbered(*folios).flags


def test_two_pages_on_a_sheet_are_read_in_turn_and_boxed_where_they_stand():
    paper = Paper(pagesize=(792, 612))
    paper.paragraphs(["SUPPLY AGREEMENT", "Tarn Inc.", "Quell Ltd"], x=150, y=500)
    paper.paragraphs([ASSIGNMENT, CAP, LAW], x=430, y=500, width=320)
    paper.line_of("1", 198, 30)
    paper.line_of("2", 594, 30)
    document = paper.read()
    assert blocks(document) == ["SUPPLY AGREEMENT", "Tarn Inc.", "Quell Ltd", *CLAUSES]
    last = document.lines[-1].box
    assert (last.page, round(last.left * 792)) == (1, 430)
