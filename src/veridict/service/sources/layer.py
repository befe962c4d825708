"""The words of a page, placed on its picture. Measures are in pixels."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Word:
    start: int
    end: int
    """With the white space that follows it."""
    left: float
    right: float
    """Of its ink, along its line."""


@dataclass(frozen=True, slots=True)
class Strip:
    """A printed line: a rectangle that is turned clockwise about its top left corner."""

    x: float
    y: float
    width: float
    height: float
    degrees: float
    words: tuple[Word, ...] = ()


@dataclass(frozen=True, slots=True)
class Layer:
    width: int
    height: int
    is_turned: bool
    """The file shows the page on its side or upside down, and the picture does not."""
    strips: tuple[Strip, ...]
