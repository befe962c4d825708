"""Drawing one page. This runs in a worker process, since a hostile file can crash a decoder."""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass
from threading import Timer

import numpy as np
import pypdfium2
from PIL import Image, ImageDraw, ImageOps

from veridict.documents.limits import Limits
from veridict.documents.pdf.annotations import read_annotations
from veridict.documents.pdf.frame import Frame
from veridict.jobs.messages import Beat, Heartbeat
from veridict.service.sources.layer import Layer
from veridict.service.sources.placing import Printed, place

_PIXELS = 3_400_000
"""A letter page at 190 dots an inch."""
_LONGEST_SIDE = 8_000
_SECONDS = 30.0
_HELD_SECONDS = 60.0

_held: dict[str, bytes] = {}
"""The file that was drawn from last, for a minute: its next page is likely to be wanted."""


@dataclass(frozen=True, slots=True)
class Order:
    file: str
    """Names the file among all matters."""
    is_pdf: bool
    page: int
    is_scan: bool
    lines: Sequence[Printed]


@dataclass(frozen=True, slots=True)
class Drawn:
    webp: bytes
    layer: Layer


def draw(order: Order, data: bytes | None, beat: Beat) -> Drawn | None:
    """None if `data` was left out, and this process does not hold the file."""
    beat(Heartbeat(_SECONDS, order.page))
    if data is not None:
        _hold(order.file, data)
    elif (data := _held.get(order.file)) is None:
        return None
    shown = (_of_pdf if order.is_pdf else _of_image)(data, order.page)
    picture, layer = place(shown, order.lines, order.is_scan)
    picture.save(saved := io.BytesIO(), "WEBP", quality=70, method=0)
    return Drawn(saved.getvalue(), layer)


def _hold(file: str, data: bytes) -> None:
    _held.clear()
    _held[file] = data
    timer = Timer(_HELD_SECONDS, _held.pop, (file, None))
    timer.daemon = True
    timer.start()


def _scale(width: float, height: float) -> float:
    return min(math.sqrt(_PIXELS / (width * height)), _LONGEST_SIDE / max(width, height))


def _of_pdf(data: bytes, number: int) -> Image.Image:
    with pypdfium2.PdfDocument(data) as pdf:
        if pdf.get_formtype() == pypdfium2.raw.FORMTYPE_ACRO_FORM:
            pdf.init_forms()
        page = pdf[number - 1]
        frame = Frame.of(page, 0, page.get_rotation() // 90)
        picture: Image.Image = page.render(scale=_scale(*page.get_size())).to_pil().convert("RGB")
        # Words that are marked for redaction were withheld from the review, and so they are here.
        for box in read_annotations(page, frame).redacted:
            left, top, right, bottom = frame.to_view.bounds(*box)
            width, height = picture.size
            edges = left * width, top * height, right * width, bottom * height
            ImageDraw.Draw(picture).rectangle(edges, "black")
    return picture


def _of_image(data: bytes, number: int) -> Image.Image:
    Image.MAX_IMAGE_PIXELS = Limits().page_pixels
    with Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "TIFF")) as image:
        image.seek(number - 1)
        across, down = (float(dots) for dots in image.info.get("dpi", (1, 1)))
        frame = ImageOps.exif_transpose(image)
        is_fax = down > 0 and 1.2 < across / down < 4 and frame.size == image.size
    width, height = frame.width, frame.height * (across / down if is_fax else 1)
    scale = _scale(width, height)
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return _on_paper(frame).resize(size, reducing_gap=3).convert("RGB")


def _on_paper(frame: Image.Image) -> Image.Image:
    if frame.mode.startswith(("I", "F")):
        levels = np.asarray(frame, dtype=np.float32).clip(0)
        return Image.fromarray((levels * (255 / max(float(levels.max()), 1e-6))).astype(np.uint8))
    if frame.has_transparency_data:
        return Image.alpha_composite(Image.new("RGBA", frame.size, "white"), frame.convert("RGBA"))
    return frame.convert("L" if frame.mode in ("1", "L") else "RGB")
