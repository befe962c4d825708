"""The little that must be kept of each contract to sum up a room."""

from dataclasses import dataclass

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.comparison.library import Library
from veridict.analysis.agents.comparison.likeness import sketch_of
from veridict.analysis.agents.comparison.verdicts import judge


@dataclass(frozen=True, slots=True)
class Profile:
    kept: tuple[str, ...]
    departed: tuple[str, ...]
    """Features. A position that could not be read in this contract is in neither."""
    sketch: tuple[int, ...]


def profile_of(case: Case, library: Library) -> Profile:
    departs = {
        entry.feature(name): verdict.departure is not None
        for entry in library.entries.values()
        for name, position in entry.positions.items()
        if (verdict := judge(case, entry, position))
    }
    return Profile(
        kept=tuple(feature for feature in departs if not departs[feature]),
        departed=tuple(feature for feature in departs if departs[feature]),
        sketch=sketch_of(case.text),
    )
