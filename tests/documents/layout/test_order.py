import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.lib.utils import simpleSplit

from tests.support.pdfs import ASSIGNMENT, CAP, CLAUSES, FONT, LAW, SIZE, Paper, blocks
from veridict.documents.model import BlockKind


@pytest.mark.parametrize("justify", [False, True])
@pytest.mark.parametrize("count", [2, 3])
def test_columns_are_read_one_after_another_between_what_spans_them(count, justify):
    paper = Paper()
    paper.paragraphs([LAW], y=740)
    width = 468 / count - 14
    texts = [[ASSIGNMENT, CAP], [CAP, LAW, ASSIGNMENT], [LAW, CAP]][:count]
    for number, column in enumerate(texts):
        paper.paragraphs(column, x=72 + number * (width + 21), y=690, width=width, justify=justify)
    paper.paragraphs([CAP], y=300)
    assert blocks(paper.read()) == [LAW, *(text for column in texts for text in column), CAP]


def test_a_sentence_joins_across_columns_drawn_row_by_row():
    text = " and ".join(clause[4:-1].lower() for clause in CLAUSES) + "."
    lines = simpleSplit(text, FONT, SIZE, 220)
    paper, half = Paper(), (len(lines) + 1) // 2
    for row in range(half):
        for x, line in zip((72, 320), lines[row::half], strict=False):
            paper.line_of(line, x, 700 - 13 * row)
    assert blocks(paper.read()) == [text]


LINES = [(n, line) for n, text in enumerate(CLAUSES) for line in simpleSplit(text, FONT, SIZE, 300)]


@settings(derandomize=True, deadline=None, max_examples=15)
@given(st.permutations(range(len(LINES))))
def test_the_order_of_drawing_does_not_matter(order):
    paper = Paper()
    for index in order:
        clause, line = LINES[index]
        paper.line_of(line, y=700 - 13 * index - 9 * clause)
    assert blocks(paper.read()) == CLAUSES


def test_each_cell_of_a_table_is_read_whole():
    paper = Paper()
    rows = [
        ("Restriction on transfer of rights", ASSIGNMENT[4:]),
        ("Cap", CAP[4:]),
        ("Law", LAW[4:]),
    ]
    for number, (term, meaning) in enumerate(rows):
        paper.paragraphs([term], y=700 - 60 * number, width=80)
        paper.paragraphs([meaning], x=190, y=700 - 60 * number, width=350)
    document = paper.read()
    assert blocks(document) == ["\t".join(row) for row in rows]
    assert {block.kind for block in document.blocks} == {BlockKind.TABLE_ROW}


def test_a_ruled_table_may_centre_its_cells():
    paper = Paper()
    paper.grid([66, 150, 540], [715, 655, 595])
    for y, term, meaning in ((700, "Cap", CAP[4:]), (640, "Law", LAW[4:])):
        paper.paragraphs([meaning], x=153, y=y, width=300)
        paper.line_of(term, y=y - 20)
    assert blocks(paper.read()) == [f"Cap\t{CAP[4:]}", f"Law\t{LAW[4:]}"]


def test_a_price_list_has_a_row_to_each_line():
    paper = Paper()
    rows = [("Sensor", "12", "$40.00"), ("Gateway", "1", "$900.00"), ("Cable", "30", "$2.50")]
    for number, row in enumerate(rows):
        for x, cell in zip((72, 250, 400), row, strict=True):
            paper.line_of(cell, x, 700 - 13 * number)
    assert blocks(paper.read()) == ["\t".join(row) for row in rows]


def test_a_line_that_juts_into_the_margin_does_not_shuffle_narrow_columns():
    paper = Paper()
    for number, clause in enumerate(CLAUSES):
        paper.paragraphs([clause, clause], x=72 + number * 162, width=150, justify=True)
    paper.line_of("Form 12", 30, 100)
    found = [block for block in blocks(paper.read()) if block != "Form 12"]
    assert found == [ASSIGNMENT, ASSIGNMENT, CAP, CAP, LAW, LAW]
