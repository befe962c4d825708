import pytest

from tests.support.pdfs import ASSIGNMENT, CAP, CLAUSES, LAW, Paper, blocks, page_of


def three_pages(decorate):
    paper = Paper()
    for number, clause in enumerate(CLAUSES, 1):
        paper.saveState()
        decorate(paper, number)
        paper.restoreState()
        paper.paragraphs([clause], y=650)
        paper.showPage()
    return blocks(paper.read())


@pytest.mark.parametrize(
    ("text", "x", "y"),
    [
        ("Acme and Bolt: Supply Agreement", 72, 760),
        ("Table of Contents", 72, 760),
        ("{}", 300, 40),
        ("- {} -", 300, 500),
        ("Page {} of 3", 480, 40),
        ("A-{}", 300, 40),
        ("ACME-00041{}", 470, 25),
        ("4821-3345-1102.v3 {}", 72, 40),
        ("Source: ACME CORP, 10-K, 3/1/2019", 72, 30),
        ("*** Omitted and filed separately with the Commission.", 72, 480),
    ],
)
def test_running_matter_is_left_out(text, x, y):
    assert three_pages(lambda paper, number: paper.line_of(text.format(number), x, y)) == CLAUSES


@pytest.mark.parametrize(("angle", "size"), [(45, 40), (0, 50), (30, 9), (90, 50)])
def test_a_watermark_is_left_out(angle, size):
    def watermark(paper, number):
        paper.translate(150, 630 if angle == 0 else 450)
        paper.rotate(angle)
        paper.setFillGray(0.8)
        paper.line_of("Viewed by J. Doe", 0, 0, size=size)

    assert three_pages(watermark) == CLAUSES


@pytest.mark.parametrize(
    ("text", "y"),
    [
        ("ARTICLE {}", 730),
        ("Schedule {}: Prices", 730),
        ("Title: President", 60),
        ("{}. Fees", 730),
    ],
)
def test_body_text_that_comes_back_in_the_same_place_is_kept(text, y):
    found = three_pages(lambda paper, number: paper.line_of(text.format(number), y=y))
    assert all(text.format(number) in found for number in (1, 2, 3))


def test_copies_of_one_form_keep_all_their_text():
    paper, texts = Paper(), [ASSIGNMENT[4:], CAP[4:], LAW[4:]]
    for _ in range(5):
        paper.paragraphs(texts, y=730)
        paper.showPage()
    assert blocks(paper.read()) == texts * 5


def test_a_title_that_is_also_the_running_header_is_kept_once():
    def heading(paper, number):
        paper.line_of("SUPPLY AGREEMENT", 240, 700 if number == 1 else 760)

    assert three_pages(heading) == ["SUPPLY AGREEMENT", *CLAUSES]


def test_the_page_numbers_of_an_earlier_printing_do_not_cut_a_sentence():
    paper = Paper()
    head, _, tail = CAP.partition(" before ")
    for y, number in ((700, "4"), (400, "5")):
        y = paper.paragraphs([ASSIGNMENT, LAW, head], y=y)
        paper.line_of(number, 300, y - 10)
        paper.line_of("before " + tail, y=y - 40)
    assert blocks(paper.read()) == [ASSIGNMENT, LAW, CAP] * 2


def test_line_numbers_are_left_out():
    paper = page_of(CLAUSES * 2, width=300, leading=24, gap=0)
    for number in range(1, 26):
        paper.line_of(str(number), 40, 724 - 24 * number)
    assert blocks(paper.read()) == CLAUSES * 2


def test_terms_printed_at_the_foot_of_every_page_are_read_once():
    terms = "Buyer shall not assign this order without the written consent of Seller."
    assert three_pages(lambda paper, _: paper.line_of(terms, 72, 30)) == [*CLAUSES, terms]


def test_the_numbered_footer_of_a_single_page_is_left_out():
    paper = page_of(CLAUSES)
    paper.line_of("LEGAL-4412-v3", 72, 25)
    paper.line_of("1", 530, 25)
    assert blocks(paper.read()) == CLAUSES
