"""How a test of a contract comes out: the best reading, apart from how sure it is."""

from dataclasses import dataclass
from datetime import date

from veridict.deal.names import best_likeness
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

    @property
    def rank(self) -> int | None:
        """Among customers: by the revenue table, or else by the profile's list."""
        if self.position and self.position.value:
            return self.position.value.rank
        listed = enumerate(self.profile.top_customers, start=1)
        others = self.sides.counterparties
        return next((rank for rank, name in listed if best_likeness(name, others)), None)

    def is_target(self, role: str, path: str) -> bool | None:
        """By the paper that uses the role, as "Company" may be the other side in the next."""
        own = self.sides.target_roles
        papers = (self.room.papers.get(place) for place in (path, *self.family.documents))
        for party in (party for paper in papers if paper for party in paper.file.parties):
            if own and role in (party.role, party.name):
                return party.name in own
        return role in own or None


@dataclass(frozen=True, slots=True)
class Reading:
    """A test that holds, or may. One that surely fails is None."""

    doubt: str | None = None
    against: bool = False
    """The best reading is that it fails."""
    side_unknown: bool = False
    side_open: bool = False
    """The side has a best reading, and no more."""
    pinpoint: bool = False
    """Its evidence is the very sentence, within that of a provision."""
    evidence: tuple[Evidence, ...] = ()
    provision: str | None = None
    step: Step | None = None
    day: date | None = None
    lacking: tuple[str, ...] = ()


HOLDS = Reading()
SIDE_UNKNOWN = Reading("Which party bears it could not be read.", side_unknown=True)


def plainly(holds: object) -> Reading | None:
    return HOLDS if holds else None


def on_target(
    roles: tuple[str, ...], path: str, subject: Subject, *, wanted: bool = True
) -> Reading | None:
    """Whether a paper's roles take in the target or, with `wanted` false, some other party."""
    answers = {subject.is_target(role, path) for role in roles} or {None}
    if wanted not in answers and None in answers:
        return SIDE_UNKNOWN
    if subject.sides.settled:
        return plainly(wanted in answers)
    return Reading("Which party is the target is not settled.", against=wanted not in answers)
