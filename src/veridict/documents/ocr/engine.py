"""What an OCR engine is to the rest of the package."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from veridict.documents.ocr.ink import Gray


@dataclass(frozen=True, slots=True)
class Word:
    """A word, or a run of them, and its box in pixels."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    confidence: float


Lines = list[list[Word]]

Engine = Callable[[Sequence[Gray], float], list[Lines]]
"""Reads each of some pictures as one column of upright text, in so many seconds at most."""


class EngineFailed(Exception):
    """The engine could not run, crashed or ran out of time."""
