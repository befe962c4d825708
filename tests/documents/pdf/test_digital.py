import shutil
import subprocess

import pytest
from PIL import Image
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName

from tests.support.pdfs import CAP, CLAUSES, Paper, blocks, edited, flags, page_of, read
from veridict.documents.model import FlagKind


def edges(box):
    return pytest.approx((box.left, box.top, box.right, box.bottom), abs=0.01)


def annotate(paper, kind, box):
    entries = {"Type": PDFName("Annot"), "Subtype": PDFName(kind), "Rect": PDFArray(list(box))}
    paper._addAnnotation(PDFDictionary(entries))


def price(paper):
    """Draws a sentence, and returns where its figure begins and ends."""
    sentence = "The price is $4,500,000 payable at closing."
    paper.line_of(sentence)
    return tuple(72 + paper.stringWidth(sentence[:offset]) for offset in (13, 23))


@pytest.mark.parametrize(
    ("rotation", "corner"), [(0, (0, 0)), (90, (1, 0)), (180, (1, 1)), (270, (0, 1))]
)
def test_boxes_are_where_a_viewer_shows_a_turned_page(rotation, corner):
    data = page_of(CLAUSES, width=200).data()
    document = read(edited(data, lambda page: page.set_rotation(rotation)))
    box = document.lines[0].box
    assert blocks(document) == CLAUSES
    assert (round(box.left), round(box.top)) == corner


def test_boxes_are_measured_from_the_crop_box_and_what_is_cropped_off_is_not_read():
    paper = Paper()
    end = paper.line_of("Rent is due monthly.", 100, 600)
    paper.line_of("Printer's slug", 100, 760)
    document = read(edited(paper.data(), lambda page: page.set_cropbox(100, 400, 300, 700)))
    assert document.text == "Rent is due monthly."
    assert edges(document.lines[0].box) == (0, 0.30, (end - 100) / 200, 0.34)


def test_a_clause_set_sideways_is_read_and_a_stamp_up_the_edge_is_not():
    paper = page_of(CLAUSES)
    paper.rotate(90)
    paper.paragraphs([CAP], x=100, y=-300, width=300)
    paper.line_of("Filed 12 March", 100, -20)
    assert blocks(paper.read()) == [*CLAUSES, CAP]


@pytest.mark.parametrize("shift", [0, 0.3, 0.9])
def test_text_drawn_twice_is_read_once(shift):
    paper = page_of(CLAUSES, width=200)
    paper.paragraphs(CLAUSES, x=72 + shift, width=200)
    assert blocks(paper.read()) == CLAUSES


def test_a_word_drawn_again_later_is_read_once():
    paper = Paper()
    start, _ = price(paper)
    paper.line_of("$4,500,000", start + 0.4)
    assert paper.read().text == "The price is $4,500,000 payable at closing."


COVERS = {
    "rectangle": lambda paper, x, width: paper.rect(x, 697, width, 12, stroke=0, fill=1),
    "picture": lambda paper, x, width: paper.picture(Image.new("L", (4, 4)), x, 697, width, 12),
    "annotation": lambda paper, x, width: annotate(paper, "Redact", (x, 697, x + width, 709)),
}


@pytest.mark.parametrize("cover", COVERS)
def test_text_under_a_redaction_is_withheld_and_flagged(cover):
    paper = Paper()
    start, end = price(paper)
    COVERS[cover](paper, start, end - start)
    document = paper.read()
    assert document.text == "The price is [redacted] payable at closing."
    assert flags(document) == {FlagKind.HIDDEN_TEXT: (1,)}


def test_a_field_marked_for_redaction_is_withheld_too():
    paper = Paper()
    end = paper.line_of("The price is ")
    paper.acroForm.textfield(name="price", value="$4,500,000", x=end, y=696, width=80, height=14)
    annotate(paper, "Redact", (end, 696, end + 80, 710))
    document = paper.read()
    assert document.text == "The price is [redacted]"
    assert document.has_flag(FlagKind.HIDDEN_TEXT)


def test_white_type_on_a_dark_bar_is_read():
    paper = Paper()
    paper.rect(66, 694, 400, 18, fill=1)
    paper.setFillGray(1)
    paper.line_of("Item I. Fees, in full, till July 1")
    document = paper.read()
    assert (document.text, document.flags) == ("Item I. Fees, in full, till July 1", ())


@pytest.mark.parametrize("by_annotation", [False, True])
def test_struck_text_is_not_read_and_marks_a_markup(by_annotation):
    paper = Paper()
    paper.line_of("Either party may not end it on 3060 days of notice.")
    for before, word in (("Either party may ", "not"), ("Either party may not end it on ", "30")):
        start = 72 + paper.stringWidth(before)
        end = start + paper.stringWidth(word)
        if by_annotation:
            annotate(paper, "StrikeOut", (start, 697, end, 709))
        else:
            paper.line(start, 703, end, 703)
    document = paper.read()
    assert document.text == "Either party may end it on 60 days of notice."
    assert flags(document) == {FlagKind.MARKUP: (1,)}


def test_a_long_rule_that_happens_to_cross_a_name_strikes_nothing():
    paper = Paper()
    paper.line_of("Jane Roe")
    paper.line(60, 703, 300, 703)
    document = paper.read()
    assert (document.text, document.flags) == ("Jane Roe", ())


def test_a_filled_field_is_read_in_its_blank():
    paper = Paper()
    paper.line_of("The term is __________ months from the start.")
    start, width = 72 + paper.stringWidth("The term is "), paper.stringWidth("_" * 10)
    paper.acroForm.textfield(name="term", value="eighteen", x=start, y=696, width=width, height=14)
    paper.acroForm.checkbox(name="renews", checked=True, x=72, y=668, size=11)
    paper.line_of("It renews each year.", 88, 670)
    assert blocks(paper.read()) == [
        "The term is eighteen months from the start.",
        "☒ It renews each year.",
    ]


def test_a_typed_note_is_read_without_cutting_into_the_text():
    paper = page_of(CLAUSES)
    paper.freeTextAnnotation("Subject to board approval.", "/Helv 10 Tf", (200, 690, 400, 710))
    assert blocks(paper.read()) == [*CLAUSES, "Subject to board approval."]


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_a_word_processors_pdf_gives_back_its_paragraphs(tmp_path):
    body = "".join(f'<p align="justify">{clause}</p>' for clause in CLAUSES * 12)
    (tmp_path / "a.html").write_text(f"<html><body>{body}<p>Due <s>never</s> today.</p></body>")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", "a.html"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert blocks(read((tmp_path / "a.pdf").read_bytes())) == [*CLAUSES * 12, "Due today."]


def test_a_raised_figure_does_not_join_the_amount_before_it():
    paper = Paper()
    text = paper.beginText(72, 700)
    for words, size, rise in [("The cap is $50,000", 11, 0), ("12", 8, 4), (" in 2025.", 11, 0)]:
        text.setFont("Times-Roman", size)
        text.setRise(rise)
        text.textOut(words)
    paper.drawText(text)
    assert blocks(paper.read()) == ["The cap is $50,000 12 in 2025."]
