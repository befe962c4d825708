import io

import numpy as np
import pytest
from PIL import Image, ImageOps

from tests.support.pdfs import ASSIGNMENT, CAP, blocks, flags, needs_tesseract, page_of, picture_of
from veridict.documents.errors import Unreadable
from veridict.documents.limits import Limits, ReadOptions
from veridict.documents.model import FlagKind
from veridict.documents.ocr import read_image

pytestmark = needs_tesseract

PAGE = picture_of(page_of([CAP]))


def saved(image, format, **settings):
    file = io.BytesIO()
    image.save(file, format, **settings)
    return file.getvalue()


def photographed_sideways():
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(PAGE.rotate(90, expand=True), "JPEG", exif=exif)


def ink_on_nothing():
    image = Image.new("RGBA", PAGE.size)
    image.putalpha(ImageOps.invert(PAGE))
    return saved(image, "PNG")


FILES = {
    "sideways JPEG": photographed_sideways,
    "transparent PNG": ink_on_nothing,
    "16-bit PNG": lambda: saved(Image.fromarray(np.asarray(PAGE).astype(np.uint16) * 257), "PNG"),
    "CMYK JPEG": lambda: saved(PAGE.convert("CMYK"), "JPEG"),
    "fax": lambda: saved(PAGE.resize((1700, 1100), Image.Resampling.BOX), "TIFF", dpi=(200, 100)),
}


@pytest.mark.parametrize("kind", FILES)
def test_a_picture_is_read_as_a_viewer_shows_it(kind):
    document = read_image(FILES[kind](), ReadOptions())
    box = document.lines[0].box
    assert "shall not exceed the fees" in document.text
    assert (box.left, box.top) == pytest.approx((0.118, 0.105), abs=0.01)


def two_page_tiff():
    first, second = (
        picture_of(page_of([text]), 300).convert("1", dither=Image.Dither.NONE)
        for text in (ASSIGNMENT, CAP)
    )
    return saved(first, "TIFF", save_all=True, append_images=[second], compression="group4")


def test_each_frame_of_a_tiff_is_a_page():
    started = []
    document = read_image(two_page_tiff(), ReadOptions(on_page=started.append))
    assert (document.format, blocks(document), started) == ("tiff", [ASSIGNMENT, CAP], [1, 2])


def test_a_tiff_that_was_cut_short_reports_its_lost_page():
    data = two_page_tiff()
    document = read_image(data[: len(data) * 3 // 4], ReadOptions())
    assert (blocks(document), flags(document)) == ([ASSIGNMENT], {FlagKind.UNREAD_PAGES: (2,)})


@pytest.mark.parametrize(
    ("data", "limits", "reason"),
    [
        (saved(PAGE, "PNG")[:3000], Limits(), "cut short"),
        (b"\xff\xd8\xff junk", Limits(), "damaged"),
        (saved(PAGE, "PNG"), Limits(page_pixels=10_000), "over the limit"),
        (saved(Image.new("L", (300, 300)), "PNG"), Limits(), "No text"),
    ],
    ids=["truncated", "damaged", "too large", "black"],
)
def test_a_picture_that_cannot_be_read_says_why(data, limits, reason):
    with pytest.raises(Unreadable, match=reason):
        read_image(data, ReadOptions(limits))


@pytest.mark.parametrize("size", [(1, 1), (2, 900), (9000, 3)])
def test_a_sliver_of_white_is_blank(size):
    assert read_image(saved(Image.new("L", size, 255), "PNG"), ReadOptions()).text == ""
