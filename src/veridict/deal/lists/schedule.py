"""A draft list of material contracts. The other side sees it, so it holds no comment."""

import tomllib
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache
from importlib.resources import files

from veridict.analysis.findings import State
from veridict.analysis.particulars.instruments.records import Kind
from veridict.deal.room import Room
from veridict.results.dates import Life
from veridict.results.families import Family, Member
from veridict.results.lists import Limb, MaterialContract
from veridict.results.positions import Action, Position, Stance
from veridict.toml_files import Table

_CHANGES = (Kind.AMENDMENT, Kind.SIDE_LETTER, Kind.ASSIGNMENT)
_BUYING = (Stance.CUSTOMER, Stance.LICENSEE)


class _Rule(Table):
    title: str
    customers: bool = False
    suppliers: bool = False
    triggered: bool = False
    types: tuple[str, ...] = ()
    stances: tuple[Stance, ...] = ()
    provisions: tuple[str, ...] = ()
    signals: tuple[str, ...] = ()


def draft_limbs(families: Sequence[Family], room: Room) -> tuple[Limb, ...]:
    return tuple(
        Limb(title=rule.title, contracts=tuple(_contracts(rule, families, room)))
        for rule in _rules()
    )


def describe(family: Family) -> str:
    """In the form "Title, dated X, between A and B, as amended by Y"."""
    first, *_ = [member for member in family.members if member.binding] or family.members
    parties = " and ".join(party.name for party in family.parties) or "[parties]"
    changes = ", ".join(_dated(member, " ") for member in amendments(family) if member is not first)
    return f"{_dated(first, ', ')}, between {parties}" + (changes and f", as amended by {changes}")


def amendments(family: Family) -> list[Member]:
    return [member for member in family.members if member.binding and member.kind in _CHANGES]


def written(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def _dated(member: Member, joint: str) -> str:
    return f"{member.label}{joint}dated {written(member.date) if member.date else '[date]'}"


def _contracts(rule: _Rule, families: Sequence[Family], room: Room) -> Iterator[MaterialContract]:
    for family in families:
        ended = family.term.status in (Life.EXPIRED, Life.TERMINATED)
        if not (family.deal and family.deal.sides.target) or (ended and family.term.settled):
            continue
        if grounds := list(_grounds(rule, family, family.deal, room)):
            certain = any(grounds) and not ended
            yield MaterialContract(family=family.id, description=describe(family), certain=certain)


def _grounds(rule: _Rule, family: Family, deal: Position, room: Room) -> Iterator[bool]:
    """For each test that the family passes, whether it surely does."""
    buying = deal.sides.stance in _BUYING
    if rule.customers and not buying and deal.material:
        yield True
    elif (rule.customers and deal.sides.stance is Stance.SUPPLIER) or (rule.suppliers and buying):
        yield from () if deal.material is False else (bool(deal.material),)
    if family.contract_type in rule.types or deal.sides.stance in rule.stances:
        yield True
    if rule.triggered and deal.action is not Action.NONE:
        yield deal.settled and deal.action is not Action.REVIEW
    for cell in filter(None, map(family.provisions.get, rule.provisions)):
        bound = cell.terms.get("bound")
        others_only = (
            isinstance(bound, tuple) and bound and {*bound}.isdisjoint(deal.sides.target_roles)
        )
        if cell.state is State.FOUND and (not others_only or "bound" in cell.open_terms):
            yield cell.settled and not others_only
    papers = (room.papers[member.path] for member in family.members if member.binding)
    if any(paper.particulars.signals.on(topic) for paper in papers for topic in rule.signals):
        yield False


@cache
def _rules() -> list[_Rule]:
    table = tomllib.loads((files(__package__) / "limbs.toml").read_text("utf-8"))
    return [_Rule.model_validate(limb) for limb in table["limbs"]]
