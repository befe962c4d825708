"""Makes a digital PDF into a poor scan: coarse, crooked, blurred, grainy and over-compressed.

python benchmarks/poor_scans.py contract.pdf scan.pdf --seed 1
"""

import argparse
import io
from pathlib import Path

import numpy as np
import pypdfium2
from PIL import Image, ImageFilter

DPI = 150
MOST_SKEW = 2.0
"""In degrees."""
BLUR = 0.5
"""In pixels."""
GRAIN = 12.0
"""The standard deviation of the noise, in shades of grey."""
DUST = 0.0001
"""The share of pixels that are black specks."""
JPEG_QUALITY = 40


def rasterise(pdf: Path, out: Path, seed: int) -> None:
    """Writes a PDF of pictures with no text layer. The same seed gives the same pictures."""
    random = np.random.default_rng(seed)
    with pypdfium2.PdfDocument(pdf) as source, pypdfium2.PdfDocument.new() as scan:
        for page in source:
            clean = page.render(scale=DPI / 72, grayscale=True).to_pil()
            jpeg = io.BytesIO()
            degrade(clean, random).save(jpeg, "JPEG", quality=JPEG_QUALITY)
            _add_page(scan, jpeg, *page.get_size())
        scan.save(out)


def degrade(page: Image.Image, random: np.random.Generator) -> Image.Image:
    skew = random.uniform(-MOST_SKEW, MOST_SKEW)
    crooked = page.rotate(skew, Image.Resampling.BICUBIC, fillcolor=255)
    shades = np.asarray(crooked.filter(ImageFilter.GaussianBlur(BLUR)), dtype=np.float64)
    lighting = np.linspace(random.uniform(0.85, 0.95), random.uniform(0.85, 0.95), page.width)
    shades = (30 + shades * (225 / 255)) * lighting + random.normal(0, GRAIN, shades.shape)
    shades[random.random(shades.shape) < DUST] = 0
    return Image.fromarray(shades.clip(0, 255).astype(np.uint8))


def _add_page(scan: pypdfium2.PdfDocument, jpeg: io.BytesIO, width: float, height: float) -> None:
    picture = pypdfium2.PdfImage.new(scan)
    picture.load_jpeg(jpeg, inline=True)
    picture.set_matrix(pypdfium2.PdfMatrix().scale(width, height))
    page = scan.new_page(width, height)
    page.insert_obj(picture)
    page.gen_content()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pdf", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    rasterise(arguments.pdf, arguments.out, arguments.seed)
