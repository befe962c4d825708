"""RapidOCR, whose models come with its wheel: slower than Tesseract, but always there."""

import os
from collections.abc import Sequence
from functools import cache
from typing import Any

import cv2

from veridict.documents.ocr.engine import Lines, Word
from veridict.documents.ocr.ink import Gray

_SHRINK = 0.6
"""Its models read type smaller than Tesseract likes, and the time goes with the area."""
_SETTINGS = {
    "Global.use_cls": False,  # it turns some upright lines over; the page is upright already
    "Global.log_level": "critical",
    "Global.max_side_len": 4000,
    "Global.text_score": 0.3,
    "Det.limit_side_len": 64,
    "Rec.rec_batch_num": 1,  # a batch is padded to its longest line
    "EngineConfig.onnxruntime.intra_op_num_threads": 1,  # each core has a document of its own
    "EngineConfig.onnxruntime.inter_op_num_threads": 1,
}
_FULL_WIDTH_FORMS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


@cache
def _engine() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from rapidocr import RapidOCR

    return RapidOCR(params=_SETTINGS)


def read(pictures: Sequence[Gray], seconds: float) -> list[Lines]:
    """It runs in this process and cannot be stopped: the time limit is the supervisor's."""
    return [_read(picture) for picture in pictures]


def _read(picture: Gray) -> Lines:
    small = cv2.resize(picture, None, fx=_SHRINK, fy=_SHRINK, interpolation=cv2.INTER_AREA)
    result = _engine()(cv2.cvtColor(small, cv2.COLOR_GRAY2BGR))
    if getattr(result, "txts", None) is None:
        return []
    lines = []
    for corners, text, score in zip(
        result.boxes / _SHRINK, result.txts, result.scores, strict=True
    ):
        (left, top), (right, bottom) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
        # Its scores crowd near 1. The power spreads them out to about Tesseract's scale.
        confidence = float(score) ** 3
        lines.append(
            [Word(text.translate(_FULL_WIDTH_FORMS), left, top, right, bottom, confidence)]
        )
    return lines
