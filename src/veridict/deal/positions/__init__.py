"""What the deal sets off in each family."""

from collections.abc import Mapping, Sequence

from veridict.deal.positions.group import Group, Tier, likely_target
from veridict.deal.positions.matrix import Matrix
from veridict.deal.positions.position import Appraisal
from veridict.deal.profile import DealProfile
from veridict.deal.room import Room
from veridict.results.families import Family
from veridict.results.positions import Action, Position

__all__ = ["likely_target", "with_positions"]


def with_positions(
    families: Sequence[Family],
    room: Room,
    profile: DealProfile,
    matrix: Matrix,
    tiers: Mapping[str, Tier] | None = None,
) -> list[Family]:
    group = Group(profile, room, tiers)

    def appraise(family: Family) -> Position:
        return Appraisal(family, room, group, profile, matrix).position()

    unknown = Position(action=Action.REVIEW, settled=False, reason="It could not be worked out.")
    positions = (room.faults.attempt("result", family, appraise, unknown) for family in families)
    return [f.model_copy(update={"deal": p}) for f, p in zip(families, positions, strict=True)]
