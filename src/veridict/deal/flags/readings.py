"""How a test of a contract comes out: the best reading, apart from how sure it is."""

from dataclasses import dataclass
from datetime import date

from veridict.deal.playbook import Playbook
from veridict.deal.profile import DealProfile
from veridict.deal.room import Room
from veridict.results.cells import Evidence
from veridict.results.families import Family
from veridict.results.positions import Position, Sides, Step


@dataclass(frozen=True, slots=True)
class Subject:
    """One family, under one deal."""

    family: Family
    room: Room
    profile: DealProfile
    playbook: Playbook
    as_of: date

    @property
    def position(self) -> Position | None:
        return self.family.deal

    @property
    def sides(self) -> Sides:
        return self.position.sides if self.position else Sides()


@dataclass(frozen=True, slots=True)
class Reading:
    """A test that holds, or may. One that surely fails is None."""

    doubt: str | None = None
    against: bool = False
    """The best reading is that it fails."""
    side_unknown: bool = False
    evidence: tuple[Evidence, ...] = ()
    provision: str | None = None
    step: Step | None = None
    day: date | None = None
    lacking: tuple[str, ...] = ()


HOLDS = Reading()
SIDE_UNKNOWN = Reading("Which party bears it could not be read.", side_unknown=True)


def plainly(holds: object) -> Reading | None:
    return HOLDS if holds else None


def on_target(roles: tuple[str, ...], sides: Sides, *, wanted: bool = True) -> Reading | None:
    """Whether the roles take in the target or, with `wanted` false, some other party."""
    if not roles or not sides.target_roles:
        return SIDE_UNKNOWN
    own = {role.casefold() for role in sides.target_roles}
    holds = any((role.casefold() in own) == wanted for role in roles)
    if sides.settled:
        return plainly(holds)
    return Reading("Which party is the target is not settled.", against=not holds)
