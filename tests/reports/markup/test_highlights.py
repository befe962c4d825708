from io import BytesIO

import numpy as np
import pypdfium2
import pytest
from pypdf import PdfReader, PdfWriter

from tests.support.desk import MSA, ON_LAW, Desk
from tests.support.pdfs import Paper, needs_tesseract, page_of, picture_of, read
from veridict.documents.model import Span
from veridict.documents.reading import read_document
from veridict.reports.markup.highlights import highlighted
from veridict.reports.markup.notes import Note, Tint, notes_on
from veridict.reports.markup.standing import standings

QUOTE = (
    "Supplier shall keep full and accurate records of all the services and shall let Customer "
    "inspect them on request."
)
TEXTS = [
    "The fees are fixed for the whole of the first year and are payable monthly in arrears.",
    f"Time is of the essence. {QUOTE} Notices must be in writing and sent by courier.",
    "This Agreement may be signed in counterparts, each of which is an original of it.",
]
PAGE = page_of(TEXTS).data()


def changed(data, turn=0, crop=None, owner=None):
    writer, saved = PdfWriter(clone_from=BytesIO(data)), BytesIO()
    writer.pages[0].rotate(turn)
    if crop:
        writer.pages[0].cropbox.lower_left, writer.pages[0].cropbox.upper_right = crop
    if owner:
        writer.encrypt("", owner, algorithm="AES-256")
    writer.write(saved)
    return saved.getvalue()


def marked(data, quote=QUOTE):
    document = read(data)
    start = document.text.index(quote)
    note = Note(Span(start, start + len(quote)), Tint.FOUND, "Audit: “once” (a year) \\ 监查")
    return highlighted(data, document, [note])


def words_under(data, source=PAGE):
    """What the source prints within the highlight's quadrilaterals."""
    (annotation,) = (each.get_object() for each in PdfReader(BytesIO(data)).pages[0]["/Annots"])
    assert annotation["/Subtype"] == "/Highlight"
    assert annotation["/Contents"] == "Audit: “once” (a year) \\ 监查"
    quads = np.array(annotation["/QuadPoints"], dtype=float).reshape(-1, 4, 2)
    with pypdfium2.PdfDocument(source) as pdf:
        text = pdf[0].get_textpage()
        lines = [text.get_text_bounded(*q.min(0) + 0.5, *q.max(0) - 0.5) for q in quads]
    return " ".join(" ".join(lines).split())


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
@pytest.mark.parametrize("crop", [None, ((40, 300), (580, 760))])
def test_a_highlight_covers_just_the_quote_however_the_page_is_turned_or_cropped(turn, crop):
    assert words_under(marked(changed(PAGE, turn, crop))) == QUOTE


def test_a_pdf_with_only_an_owners_password_is_highlighted():
    assert words_under(marked(changed(PAGE, owner="secret"))) == QUOTE


@needs_tesseract
@pytest.mark.parametrize("turn", [0, 90])
def test_on_a_scan_the_ends_are_within_a_few_letters(turn):
    scan = Paper()
    scan.picture(picture_of(page_of(TEXTS)))
    covered = words_under(marked(changed(scan.data(), turn)))
    assert QUOTE[3:-3] in covered
    assert len(covered) <= len(QUOTE) + 6


def test_a_passage_that_runs_over_a_page_is_highlighted_on_both():
    paper = Paper()
    paper.paragraphs([*TEXTS, "Supplier shall keep the records of all the"], y=200)
    paper.showPage()
    paper.paragraphs(["services for six years.", *TEXTS[::-1]])
    data = paper.data()
    document = read(data)
    span = Span(document.text.index("keep the records"), document.text.index("six years"))
    result = highlighted(data, document, [Note(span, Tint.FOUND, "Audit")])
    assert [len(page["/Annots"]) for page in PdfReader(BytesIO(result)).pages] == [1, 1]


def notes(desk):
    text = read_document(MSA.encode(), "msa.txt").text
    return notes_on(standings(desk.review)["msa.txt"], text)


def about(desk, words):
    return [note for note in notes(desk) if words in note.text]


def test_a_replaced_clause_is_grey_and_names_the_amendment():
    (note,) = about(Desk({"msa.txt": MSA, "first.txt": ON_LAW}), "Governing law")
    assert note.tint is Tint.SUPERSEDED
    assert note.text.startswith("Replaced by Amendment No. 1.")


def test_a_red_flag_shares_one_highlight_with_its_provision_until_they_are_dismissed():
    desk = Desk({"msa.txt": MSA})
    (note,) = about(desk, "Assignment")
    assert "red flag" in note.text.lower()
    assert note.tint in (Tint.RED_FLAG, Tint.UNSETTLED)
    assert not about(desk.decide("dismiss", "msa", "anti_assignment"), "Assignment")


def test_an_unsettled_finding_has_a_colour_of_its_own():
    desk = Desk({"msa.txt": MSA}, structure=None)
    assert [note.tint for note in about(desk, "Governing law")] == [Tint.FOUND]
    cells = desk.review.documents[0].provisions
    cells["governing_law"] = cells["governing_law"].model_copy(update={"settled": False})
    assert [note.tint for note in about(desk, "Governing law (unsettled)")] == [Tint.UNSETTLED]
