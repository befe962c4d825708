"""Words are placed where they are printed, and found where they stand."""

import io
import math
import random
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, FloatObject, NameObject
from reportlab.pdfbase.pdfmetrics import stringWidth

from tests.support.pdfs import (
    CLAUSES,
    FONT,
    SIZE,
    Paper,
    edited,
    needs_tesseract,
    page_of,
    picture_of,
)
from veridict.documents.model import PageSource, Span
from veridict.documents.reading import read_document
from veridict.service.sources.drawing import Order, draw
from veridict.service.sources.finding import Searchable
from veridict.service.sources.opening import Opened
from veridict.service.sources.placing import Printed
from veridict.service.sources.typesetting import STRETCH, paragraphs, stretches

LINE = "7.1 If it is a WAY to fill ________ in, I will immediately (and in full) pay a fee."
X, Y = 90, 560


def with_line():
    paper = page_of(CLAUSES)
    paper.line_of(LINE, X, Y)
    return paper


def drawn(data):
    document = read_document(data, "file")
    lines = Opened("", "", document).lines[1]
    printed = [Printed(line.span.start, document.cut(line.span), line.box) for line in lines]
    is_scan = document.pages[0].source is PageSource.OCR
    order = Order("file", document.format == "pdf", 1, is_scan, printed)
    return document, draw(order, data, lambda heartbeat: None)


def strip_of(document, layer, words):
    at = document.text.index(words)
    return next(s for s in layer.strips if s.words[0].start <= at < s.words[-1].end)


def true_edges(line):
    at = 0
    for word in line.split():
        at = line.index(word, at)
        yield from (stringWidth(line[:end], FONT, SIZE) for end in (at, at + len(word)))
        at += len(word)


def saved(image, format, **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


@pytest.mark.parametrize(("rotation", "crop"), [(0, 0), (90, 0), (180, 40), (270, 40)])
def test_each_word_is_placed_on_its_ink_however_the_page_is_turned_or_cropped(rotation, crop):
    def edit(page):
        page.set_rotation(rotation)
        page.set_cropbox(crop, 2 * crop, 612, 792 - crop)

    document, result = drawn(edited(with_line().data(), edit))
    layer = result.layer
    assert layer.is_turned == bool(rotation)
    assert Image.open(io.BytesIO(result.webp)).size == (layer.width, layer.height)
    strip, points = strip_of(document, layer, "immediately"), (612 - crop) / layer.width
    placed = [(strip.x + x) * points + crop - X for w in strip.words for x in (w.left, w.right)]
    # Ink stops short of the room that its letter takes, but by less than a space of 2.75 points.
    assert placed == pytest.approx(list(true_edges(LINE)), abs=2)
    assert strip.y * points < 792 - crop - Y < (strip.y + strip.height) * points


@needs_tesseract
@pytest.mark.parametrize(("skew", "turn"), [(3, 0), (-2, 90)])
def test_a_line_of_a_skewed_scan_follows_its_slope(skew, turn):
    line = "Neither party will be liable for a delay that a flood or a strike has caused it."
    paper = page_of(CLAUSES)
    paper.line_of(line, X, Y)
    scan = picture_of(paper).rotate(skew, Image.Resampling.BICUBIC, fillcolor=255)
    document, result = drawn(saved(scan.rotate(turn, expand=True), "PNG"))
    strip, points = strip_of(document, result.layer, "flood"), 612 / result.layer.width
    assert strip.degrees == pytest.approx(-skew, abs=0.2)
    assert strip.height * points < 1.4 * SIZE
    placed = [x * points for word in strip.words for x in (word.left, word.right)]
    assert placed == pytest.approx(list(true_edges(line)), abs=2.5)
    cos, sin = math.cos(math.radians(skew)), math.sin(math.radians(skew))
    across, down = X - 306, 396 - Y - 0.85 * SIZE
    corner = 306 + across * cos + down * sin, 396 - across * sin + down * cos
    assert (strip.x * points, strip.y * points) == pytest.approx(corner, abs=3)


def test_words_that_are_marked_for_redaction_are_not_drawn():
    writer = PdfWriter(clone_from=io.BytesIO(with_line().data()))
    box = ArrayObject(map(FloatObject, (X, Y - 4, X + 200, Y + 12)))
    mark = {NameObject("/Subtype"): NameObject("/Redact"), NameObject("/Rect"): box}
    writer.add_annotation(0, DictionaryObject(mark))
    writer.write(file := io.BytesIO())
    picture = Image.open(io.BytesIO(drawn(file.getvalue())[1].webp)).convert("L").resize((612, 792))
    assert np.asarray(picture)[792 - Y - 8 : 792 - Y, X + 4 : X + 196].max() < 30


@pytest.mark.parametrize("size", [(14_400, 14_400), (20, 14_400)])
def test_a_vast_page_gives_a_picture_of_bounded_size(size):
    paper = Paper(pagesize=size)
    paper.line_of("A", 2, 2)
    layer = draw(Order("vast", True, 1, False, []), paper.data(), lambda heartbeat: None).layer
    assert layer.width * layer.height < 3_500_000
    assert layer.height <= 8_001


@pytest.mark.parametrize(
    ("mode", "format", "options", "shape"),
    [
        ("1", "TIFF", {"dpi": (200, 100)}, 0.5),
        ("I;16", "PNG", {}, 1),
        ("LA", "PNG", {}, 1),
        ("CMYK", "JPEG", {}, 1),
    ],
)
def test_a_picture_of_any_kind_is_shown_as_ink_on_paper(mode, format, options, shape):
    levels = np.full((100, 100), 255, np.uint8)
    levels[:20] = 0
    image = Image.fromarray(levels.astype(np.uint16) * 257 if mode == "I;16" else levels)
    if mode == "LA":
        image = Image.merge("LA", (Image.new("L", (100, 100)), Image.fromarray(255 - levels)))
    data = saved(image.convert(mode), format, **options)
    result = draw(Order("picture", False, 1, True, []), data, lambda heartbeat: None)
    shown = Image.open(io.BytesIO(result.webp)).convert("L")
    assert shown.width / shown.height == pytest.approx(shape, abs=0.01)
    assert shown.getpixel((50, 50)) < 40 < 215 < shown.getpixel((50, shown.height - 50))


def test_a_worker_draws_from_the_file_that_it_holds_and_from_no_other():
    def ask(file, data=None):
        return draw(Order(file, True, 1, False, []), data, lambda heartbeat: None)

    first = ask("one", page_of(CLAUSES).data())
    assert ask("one") == first
    assert ask("another") is None


def test_stretches_hold_every_character_once():
    words = " ".join(f"w{number}𝔞" for number in range(STRETCH // 3))
    html = f"<p><b>1. Fees.</b> Due.<table><tr><td>A<td><td>B</table><p>{words}<p>{'x' * 30_000}"
    document = read_document(f"<html>{html}".encode(), "long.html")
    opened, spans = Opened("", "", document), list(stretches(document))
    assert all(0 < span.end - span.start <= STRETCH for span in spans)
    set_out = [paragraph for span in spans for paragraph in paragraphs(opened, span)]
    runs = [run for paragraph in set_out for cell in paragraph.cells for run in cell]
    assert "".join(run.text for run in runs) == document.text
    assert all(one.start + len(one.text) == two.start for one, two in pairwise(runs))
    assert [run.text for run in runs if run.strong] == ["1. Fees."]
    assert len(set_out[1].cells) > 1


@pytest.mark.parametrize("seed", range(20))
def test_a_match_has_the_true_offsets_whatever_comes_before_it(seed):
    chance = random.Random(seed)
    noise = ["ß", "ﬃ", "😀", "e\u0301", "\u00ad", "…", "İ", "\u200b\u200b", "]^\\", " ", "\n", "z"]
    spellings = ["Société’s oﬃce", "SOCIETE'S\nOFFICE", "socie\u0301te's\u00a0 of\u00adfice"]
    text, wanted = "", []
    for _ in range(8):
        text += "".join(chance.choices(noise, k=chance.randrange(12)))
        spelling = chance.choice(spellings)
        wanted.append(Span(len(text), len(text) + len(spelling)))
        text += spelling
    assert Searchable(text).find(" societe’s  Office", 100) == wanted


def test_a_query_is_words_and_no_pattern():
    searchable = Searchable("Fees (a) rise 1.5% or 105% in all.")
    assert searchable.find("1.5%", 9) == [Span(14, 18)]
    assert searchable.find("(a", 9) == [Span(5, 7)]
    assert searchable.find(" \u200b", 9) == []
    assert len(searchable.find("e", 2)) == 2
