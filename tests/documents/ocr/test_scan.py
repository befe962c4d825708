import io
import re
from difflib import SequenceMatcher

import numpy as np
import pytest
from PIL import ImageFilter

from benchmarks.poor_scans import degrade, rasterise
from tests.support.pdfs import (
    ASSIGNMENT,
    BOLD,
    CAP,
    CLAUSES,
    LAW,
    Paper,
    blocks,
    needs_tesseract,
    page_of,
    picture_of,
    read,
)
from veridict.documents.limits import ReadOptions
from veridict.documents.model import FlagKind
from veridict.documents.ocr import read_image


def ocr(image):
    file = io.BytesIO()
    image.save(file, "TIFF")
    return read_image(file.getvalue(), ReadOptions())


def likeness(document, texts):
    return SequenceMatcher(None, document.text.split(), " ".join(texts).split(), False).ratio()


@needs_tesseract
@pytest.mark.parametrize("angle", [-7, 92, 180, 268.5])
def test_a_turned_and_skewed_page_is_read_and_its_boxes_lie_on_the_ink(angle):
    image = picture_of(page_of(CLAUSES)).rotate(angle, resample=3, expand=True, fillcolor=255)
    document = ocr(image)
    assert blocks(document) == CLAUSES
    for box in (line.box for line in document.lines):
        corners = np.array([box.left, box.top, box.right, box.bottom]) * (image.size * 2)
        image.paste(255, tuple(corners.round().astype(int).tolist()))
    assert np.count_nonzero(np.asarray(image) < 128) < 100


@needs_tesseract
def test_capitals_upside_down_are_found_out_by_reading_them():
    assert likeness(ocr(picture_of(page_of([CAP.upper()])).rotate(180)), [CAP.upper()]) > 0.95


@needs_tesseract
def test_columns_whose_lines_are_not_level_are_read_in_turn():
    paper = page_of([ASSIGNMENT, CAP], width=220, justify=True)
    paper.paragraphs([LAW, CAP, ASSIGNMENT], x=315, y=694, width=220, justify=True)
    assert likeness(ocr(picture_of(paper)), [ASSIGNMENT, CAP, LAW, CAP, ASSIGNMENT]) > 0.98


@needs_tesseract
def test_a_watermark_is_passed_over_and_bold_and_black_boxes_are_seen():
    paper = Paper()
    paper.saveState()
    paper.setFillGray(0.8)
    paper.rotate(25)
    paper.line_of("DRAFT", 400, 450, font="Helvetica-Bold", size=80)
    paper.restoreState()
    y = paper.paragraphs(CLAUSES)
    end = paper.line_of(" The price is", paper.line_of("Purchase Price.", y=y, font=BOLD), y)
    paper.rect(end + 4, y - 3, 60, 12, fill=1)
    document = ocr(picture_of(paper))
    last = "Purchase Price. The price is [redacted]"
    assert re.findall(r"\w+", document.text) == re.findall(r"\w+", " ".join([*CLAUSES, last]))
    assert blocks(document)[-1] == last
    assert document.blocks[-1].style.emphasis == len("Purchase Price.")


@needs_tesseract
def test_a_poor_scan_is_read_nearly_word_for_word_and_the_same_each_time(tmp_path):
    (tmp_path / "clean.pdf").write_bytes(page_of(CLAUSES).data())
    documents = []
    for name in ("a.pdf", "b.pdf"):
        rasterise(tmp_path / "clean.pdf", tmp_path / name, seed=3)
        documents.append(read((tmp_path / name).read_bytes()))
    assert documents[0] == documents[1]
    assert likeness(documents[0], CLAUSES) > 0.97


@needs_tesseract
def test_a_scan_that_is_barely_legible_is_flagged():
    blurred = picture_of(page_of(CLAUSES), 80).filter(ImageFilter.GaussianBlur(0.55))
    document = ocr(degrade(blurred, np.random.default_rng(0)))
    assert document.has_flag(FlagKind.WEAK_SCAN)
    assert document.pages[0].confidence < 0.85


def test_without_tesseract_the_built_in_engine_reads(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    document = ocr(picture_of(page_of([ASSIGNMENT, CAP])).rotate(91, expand=True, fillcolor=255))
    assert (blocks(document), document.flags) == ([ASSIGNMENT, CAP], ())
