"""The bound after each verdict, in the coordinates of a small picture."""

from dataclasses import dataclass

from veridict.service.board.worksheet import Worksheet

_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 214, 6, 66


@dataclass(frozen=True, slots=True)
class Plot:
    course: str
    """The points of a line."""
    x: float
    y: float
    """Of the present bound."""
    wanted_y: float
    left: int = _LEFT
    right: int = _RIGHT
    top: int = _TOP
    bottom: int = _BOTTOM


def plot_of(sheet: Worksheet) -> Plot:
    """From no verdict to the whole sample, and from 0% to 100%."""
    width = (_RIGHT - _LEFT) / max(1, len(sheet.checks))
    points = [(round(_LEFT + step.checked * width, 1), _y(step.bound)) for step in sheet.course]
    course = " ".join(f"{x},{y}" for x, y in points)
    return Plot(course, *points[-1], _y(sheet.certificate.wanted))


def _y(share: float) -> float:
    return round(_BOTTOM - share * (_BOTTOM - _TOP), 1)
