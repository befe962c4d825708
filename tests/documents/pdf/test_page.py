"""Which pages are read by OCR."""

import codecs
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from tests.support.pdfs import (
    ASSIGNMENT,
    CAP,
    CLAUSES,
    LAW,
    Paper,
    blocks,
    edited,
    flags,
    needs_tesseract,
    page_of,
    picture_of,
    read,
)
from veridict.documents.model import FlagKind, PageSource
from veridict.documents.pdf.legibility import is_garbage

pytestmark = needs_tesseract


@pytest.fixture(scope="module")
def scan():
    return picture_of(page_of(CLAUSES))


def scanned(image, invisible=()):
    paper = Paper()
    paper.picture(image)
    paper.addLiteral("3 Tr")
    paper.paragraphs(invisible)
    paper.addLiteral("0 Tr")
    return paper


def sources(document):
    return [page.source for page in document.pages]


def test_a_scan_with_a_typed_bates_number_is_read_among_digital_pages(scan):
    paper = scanned(scan)
    paper.line_of("ACME-000123", 480, 20)
    paper.showPage()
    paper.paragraphs([CAP])
    document = paper.read()
    assert blocks(document) == [*CLAUSES, CAP]
    assert sources(document) == [PageSource.OCR, PageSource.TEXT]


def test_a_sound_text_layer_over_a_scan_is_used(scan):
    document = scanned(scan, CLAUSES).read()
    assert (blocks(document), sources(document)) == (CLAUSES, [PageSource.TEXT])


@pytest.mark.parametrize(
    "layer",
    [[codecs.encode(clause, "rot13") for clause in CLAUSES], [ASSIGNMENT]],
    ids=["garbage", "incomplete"],
)
def test_a_bad_text_layer_gives_way_to_ocr(scan, layer):
    document = scanned(scan, layer).read()
    assert (blocks(document), sources(document)) == (CLAUSES, [PageSource.OCR])


def test_text_that_survives_under_a_box_in_the_scan_itself_is_withheld(scan):
    image = scan.copy()
    image.paste(0, (190, 228, 1520, 305))
    document = scanned(image, CLAUSES).read()
    assert "assign" not in document.text
    assert blocks(document)[1:] == [CAP, LAW]
    assert document.has_flag(FlagKind.HIDDEN_TEXT)


def test_a_pasted_picture_of_text_is_read_in_its_place():
    paper = page_of([ASSIGNMENT])
    paper.picture(picture_of(page_of([CAP])).crop((0, 200, 1700, 350)), 0, 620, 612, 54)
    paper.paragraphs([LAW], y=600)
    assert blocks(paper.read()) == CLAUSES


def test_text_drawn_as_shapes_is_read(scan):
    paper = Paper()
    path = paper.beginPath()
    ink = np.asarray(scan) < 128
    steps = np.argwhere(np.diff(ink, axis=1)).reshape(-1, 4) * (72 / 200)
    for y, start, _, end in steps.tolist():
        path.rect(start, 792 - y, end - start, 72 / 200)
    paper.drawPath(path, stroke=0, fill=1)
    assert "prior written consent" in paper.read().text


def test_a_scan_on_a_turned_page_has_boxes_as_shown(scan):
    document = read(edited(scanned(scan).data(), lambda page: page.set_rotation(90)))
    box = document.lines[0].box
    assert blocks(document) == CLAUSES
    assert (box.left, box.top) == pytest.approx((0.88, 0.118), abs=0.01)


def test_a_scanned_empty_sheet_is_blank_and_a_picture_that_gives_nothing_is_unread():
    grain = np.random.default_rng(0).normal(235, 6, (1100, 850)).clip(0, 255).astype(np.uint8)
    paper = scanned(Image.fromarray(grain))
    paper.showPage()
    grain[300:700, 200:600] = 20
    paper.picture(Image.fromarray(grain))
    document = paper.read()
    assert sources(document) == [PageSource.BLANK, PageSource.UNREAD]
    assert flags(document) == {FlagKind.UNREAD_PAGES: (2,)}


def test_a_logo_and_a_signature_do_not_load_the_ocr_libraries(tmp_path):
    paper = page_of(CLAUSES)
    paper.picture(Image.new("L", (60, 30), 90), 72, 730, 120, 40)
    (tmp_path / "a.pdf").write_bytes(paper.data())
    script = (
        "import sys; from veridict.documents.pdf import read_pdf;"
        "from veridict.documents.limits import ReadOptions;"
        "read_pdf(open('a.pdf', 'rb').read(), ReadOptions()); print('cv2' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path).strip() == b"False"


@pytest.mark.parametrize(
    ("text", "garbage"),
    [
        ("".join(chr(ord(c) - 29) if c > "@" else c for c in CAP * 3), True),
        ("\ufffd\ue012 " * 40, True),
        ("acme.com 13-Apr-2019 AFI " * 40, False),
        (
            "Le présent contrat est régi par le droit français et les tribunaux de Paris. " * 9,
            False,
        ),
        ("-" * 300, False),
    ],
    ids=["shifted font", "unmapped font", "table", "French", "rule"],
)
def test_a_digital_page_is_doubted_only_if_it_holds_no_words(text, garbage):
    assert is_garbage(text, over_scan=False) is garbage
