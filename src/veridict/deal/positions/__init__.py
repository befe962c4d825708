from collections.abc import Sequence
from datetime import date
from pathlib import Path

from veridict.deal.positions.matrix import Matrix
from veridict.deal.profile import DealProfile
from veridict.deal.room import Room
from veridict.results.families import Family


def with_positions(
    families: Sequence[Family], room: Room, profile: DealProfile, matrix: Matrix
) -> list[Family]:
    return list(families)


def likely_target(families: Sequence[Family]) -> tuple[str, ...]:
    return ()
