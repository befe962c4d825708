"""Tells a logo in a signature from a page that someone photographed or pasted in."""

import io
import re

_LARGEST_LOGO_BYTES = 200_000
_LARGEST_LOGO_PIXELS = 120_000
_WIDEST_LOGO = 640
_AUTOMATIC_NAME = re.compile(r"image\d+\.\w+|outlook-.*|.*(?:logo|icon).*", re.IGNORECASE)


def may_be_logo(name: str, size: int, is_inline: bool) -> bool:
    """Whether a part is worth opening to find out."""
    return size <= _LARGEST_LOGO_BYTES and (is_inline or bool(_AUTOMATIC_NAME.fullmatch(name)))


def is_logo(data: bytes) -> bool:
    if not data.startswith((b"\x89PNG", b"\xff\xd8\xff", b"GIF8")):
        return False
    from PIL import Image

    try:
        width, height = Image.open(io.BytesIO(data)).size
    except (OSError, ValueError, Image.DecompressionBombError):
        return False
    return width <= _WIDEST_LOGO and width * height <= _LARGEST_LOGO_PIXELS
