"""The language models of a review, and the seats that they take."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, cached_property
from typing import Any

from veridict.analysis.jury import settling
from veridict.errors import InputError
from veridict.llm.asking import Caller, Draw
from veridict.llm.masked import MaskedCaller
from veridict.masking.finding import find_personal
from veridict.masking.known import Known
from veridict.panel.cell_question import cell_contract
from veridict.panel.measurements import Calibration, Measured, Weight

WARM = 0.7
"""The temperature of a model's votes once it has answered every wording at zero."""
_THREADS = 8


class Scope(StrEnum):
    OPEN = "open"
    """The cells and terms that the built-in jury left open."""
    ALL = "all"


@dataclass(frozen=True, slots=True, order=True)
class Panelist:
    name: str
    """As `provider:name`."""
    server: str = ""
    """Where it is served, with no key or password. One name on two servers is two models."""


@dataclass(frozen=True, slots=True)
class Place:
    """Who votes from a seat, and on which wording."""

    draw: Draw
    wording: int


def in_threads(work: Callable[[Any], Any], items: Iterable[Any]) -> list[Any]:
    """`map`, in a pool of its own, so that work which nests cannot starve itself of threads."""
    with ThreadPoolExecutor(_THREADS) as pool:
        return list(pool.map(work, items))


@dataclass(frozen=True)
class Panel:
    caller: Caller
    models: tuple[Panelist, ...]
    k: int = 3
    max_votes: int = 15
    scope: Scope = Scope.OPEN
    max_error: float = settling.DEFAULT_MAX_ERROR
    calibration: Calibration | None = None
    run: Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]] = in_threads
    personal: Known | None = None
    """None unless personal data is masked. Then it is what is known before any prompt is read."""

    def __post_init__(self) -> None:
        if not 1 <= self.k <= self.max_votes:
            raise InputError("k must be at least 1, and no more than the most votes allowed.")

    @cached_property
    def measured(self) -> Mapping[str, Measured]:
        """The models that the calibration holds for: the same name, server and prompt."""
        if self.calibration is None or self.calibration.prompt_version != cell_contract().version:
            return {}
        return {
            m.model: m
            for m in self.calibration.models
            if Panelist(m.model, m.server) in self.models
        }

    @cached_property
    def seated(self) -> tuple[str, ...]:
        """The models that are asked: all but those that were measured and earned no weight."""
        names = sorted({model.name for model in self.models})
        return tuple(n for n in names if n not in self.measured or self.measured[n].weight)

    @cached_property
    def weights(self) -> Mapping[str, Weight] | None:
        """None unless the seated models are the very ones whose weights were fitted together."""
        if self.calibration is None or self.calibration.jury != jury_digest():
            return None
        fitted = {m.model: m.weight for m in self.calibration.models if m.weight}
        holds = fitted and set(fitted) == set(self.seated) <= set(self.measured)
        return fitted if holds else None

    @property
    def leads(self) -> tuple[tuple[float, float], ...]:
        """Each accepted error for which the calibration found a k, with that k."""
        thresholds = self.calibration.thresholds if self.calibration else ()
        return tuple(sorted((t.max_error, t.k) for t in thresholds if t.k is not None))

    @property
    def measured_seats(self) -> int:
        """More votes than were measured would count a model's repeated errors as new evidence."""
        return len(self.seated) * self.calibration.draws if self.calibration else 0

    @property
    def line(self) -> Caller:
        """Every question goes through this."""
        return self.caller if self.personal is None else MaskedCaller(self.caller, self.personal)

    def about(self, texts: Iterable[str]) -> "Panel":
        """The same panel, masking whatever these documents mark as personal wherever it stands."""
        if self.personal is None:
            return self
        return replace(self, personal=Known(item for text in texts for item in find_personal(text)))

    def places(self, wordings: int) -> list[Place]:
        return seating(self.seated, wordings, self.max_votes)


def seating(models: tuple[str, ...], wordings: int, seats: int) -> list[Place]:
    """The models take turns, each starting on another wording, so that neighbours differ most."""
    places = []
    for seat in range(seats if models else 0):
        turn, model = divmod(seat, len(models))
        draw = Draw(models[model], seat, 0.0 if turn < wordings else WARM)
        places.append(Place(draw, (turn + model) % wordings))
    return places


@cache
def jury_digest() -> str:
    """The table of k is measured anew whenever the built-in jury is trained, so it names it."""
    table = settling.calibration()
    leads = [(step.max_error, step.k) for step in table.steps]
    return hashlib.sha256(repr((table.found_margin, leads)).encode()).hexdigest()[:16]
