"""TIFF, PNG and JPEG files to documents."""

import io
import struct
import warnings
from collections.abc import Callable

import numpy as np
from PIL import Image, ImageOps, JpegImagePlugin, PngImagePlugin, TiffImagePlugin

from veridict.documents.errors import Unreadable
from veridict.documents.layout.assembly import assemble
from veridict.documents.layout.pages import check_file_size, read_pages, unread_sheet
from veridict.documents.layout.sheet import Sheet
from veridict.documents.limits import Limits, ReadOptions
from veridict.documents.model import Document, PageSource
from veridict.documents.ocr.ink import Gray, survey
from veridict.documents.ocr.scan import read_scan

_DAMAGED = "The picture is damaged or was cut short. Ask for it to be uploaded again."
_DECODING_ERRORS = (OSError, ValueError, SyntaxError, EOFError, TypeError, KeyError, struct.error)
_DECODERS: dict[bytes, Callable[[io.BytesIO], Image.Image]] = {
    b"\x89P": PngImagePlugin.PngImageFile,
    b"\xff\xd8": JpegImagePlugin.JpegImageFile,
    b"II": TiffImagePlugin.TiffImageFile,
    b"MM": TiffImagePlugin.TiffImageFile,
}
"""Called directly, since `Image.open` warns of, and then refuses, sizes that our limit allows."""
_PAGE_WIDTH = 612.0
"""In points. The resolution that a file states is too often made up to go by."""


def read_image(data: bytes, options: ReadOptions) -> Document:
    """Each frame of a TIFF is a page. Raises `Unreadable` if damaged or past a limit."""
    check_file_size(data, options.limits)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module=r"PIL\.")
        try:
            image = _DECODERS.get(data[:2], Image.open)(io.BytesIO(data))
        except (*_DECODING_ERRORS, Image.DecompressionBombError):
            raise Unreadable(_DAMAGED) from None
        with image:
            count = _count_pages(image, options.limits)
            sheets = read_pages(count, lambda number: _read(image, number, options.limits), options)
    if not options.skip_pages and all(sheet.page.source is PageSource.UNREAD for sheet in sheets):
        raise Unreadable("No text could be read in the picture. Ask for a clearer scan.")
    return assemble((image.format or "image").lower(), sheets)


def _count_pages(image: Image.Image, limits: Limits) -> int:
    """A TIFF that was cut short has one more page, which will be reported as unread."""
    count = 1
    try:
        while image.format == "TIFF" and count <= limits.pages:
            image.seek(count)
            count += 1
    except EOFError:
        return count
    except _DECODING_ERRORS:
        return count + 1
    return count


def _read(image: Image.Image, number: int, limits: Limits) -> Sheet:
    try:
        image.seek(number - 1)
        if image.width * image.height > limits.page_pixels:
            raise Unreadable(
                f"Page {number} is over the limit of {limits.page_pixels:,} pixels. "
                "Scan it at a lower resolution."
            )
        gray = _as_shown(image)
    except (*_DECODING_ERRORS, Image.DecompressionBombError):
        if number == 1:
            raise Unreadable(_DAMAGED) from None
        return unread_sheet(number)
    ink = survey(gray)
    return read_scan(ink, number, _PAGE_WIDTH / min(ink.paper.shape), limits)


def _as_shown(image: Image.Image) -> Gray:
    """Turned as the camera says, with square pixels, on white paper and in 256 greys."""
    across, down = (float(dots) for dots in image.info.get("dpi", (1, 1)))
    frame = ImageOps.exif_transpose(image)
    if down > 0 and 1.2 < across / down < 4 and frame.size == image.size:
        frame = frame.resize((frame.width, round(frame.height * across / down)))  # a fax
    if frame.mode.startswith(("I", "F")):
        levels = np.asarray(frame, dtype=np.float32)
        return np.asarray(levels.clip(0) * (255 / max(float(levels.max()), 1e-6)), dtype=np.uint8)
    if frame.has_transparency_data:
        frame = Image.alpha_composite(Image.new("RGBA", frame.size, "white"), frame.convert("RGBA"))
    return np.asarray(frame.convert("L"))
