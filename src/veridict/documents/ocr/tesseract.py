"""The Tesseract program. Pictures and text go through pipes, so nothing is left on disk."""

import io
import os
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Sequence

from PIL import Image

from veridict.documents.ocr.engine import EngineFailed, Lines, Word
from veridict.documents.ocr.ink import Gray

# The default layout analysis takes clause numbers for a column and parts them from their text.
_ARGUMENTS = ("stdin", "stdout", "--psm", "6", "--dpi", "300", "-l", "eng")
_TABLE_OUTPUT = ("-c", "tessedit_create_tsv=1")
_WORD_LEVEL = "5"


def read(pictures: Sequence[Gray], seconds: float) -> list[Lines]:
    program = shutil.which("tesseract")
    if program is None:
        raise EngineFailed
    first, *rest = (Image.fromarray(picture) for picture in pictures)
    tiff = io.BytesIO()
    first.save(tiff, "TIFF", save_all=True, append_images=rest)
    try:
        result = subprocess.run(
            [program, *_ARGUMENTS, *_TABLE_OUTPUT],
            input=tiff.getvalue(),
            capture_output=True,
            check=True,
            timeout=seconds,
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},
        )
    except (OSError, subprocess.SubprocessError) as error:
        raise EngineFailed from error
    return _parse(result.stdout.decode("utf-8", "replace"), len(pictures))


def _parse(table: str, count: int) -> list[Lines]:
    if not table.startswith("level"):
        raise EngineFailed
    pages: list[defaultdict[tuple[str, ...], list[Word]]] = [
        defaultdict(list) for _ in range(count)
    ]
    for row in table.splitlines():
        fields = row.split("\t")
        if len(fields) == 12 and fields[0] == _WORD_LEVEL and fields[11].strip():
            left, top, width, height, confidence = map(float, fields[6:11])
            word = Word(fields[11], left, top, left + width, top + height, confidence / 100)
            pages[int(fields[1]) - 1][tuple(fields[2:5])].append(word)
    return [list(lines.values()) for lines in pages]
