"""The steps from reviewed documents to families and advice, in order."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from veridict.deal.dates import with_dates
from veridict.deal.decisions.docket import Docket
from veridict.deal.decisions.records import Entry
from veridict.deal.engagement import Engagement
from veridict.deal.families import link_families
from veridict.deal.flags import raise_flags
from veridict.deal.force import with_terms_in_force
from veridict.deal.lists.index import check_index
from veridict.deal.lists.schedule import draft_limbs
from veridict.deal.lists.seller_list import compare
from veridict.deal.playbook import Playbook, load_playbook
from veridict.deal.positions import likely_target, with_positions
from veridict.deal.positions.group import Group, Tier
from veridict.deal.profile import DealProfile
from veridict.deal.queue import build_queue
from veridict.deal.revenue import choose_table, materiality_in_words, with_revenue
from veridict.deal.revenue.table import RevenueTable
from veridict.deal.room import Room, Stored
from veridict.results.deal import Deal, Profile
from veridict.results.families import Family
from veridict.results.lists import Schedule
from veridict.results.review import Review


@dataclass(frozen=True, slots=True)
class Backdrop:
    """All that the deal's advice on one family takes from the rest of the room."""

    profile: DealProfile
    tiers: dict[str, Tier]
    table: RevenueTable | None
    notices: tuple[str, ...]


def advise(
    review: Review,
    stored: Stored,
    engagement: Engagement | None,
    as_of: date,
    decisions: Sequence[Entry] = (),
) -> Review:
    docket = Docket(decisions, review.documents, stored)
    room = Room(docket.documents(), stored)
    families = _as_they_stand(link_families(room, docket.fixes()), room, docket, as_of)
    review = review.model_copy(
        update={"documents": room.files, "as_of": as_of, "families": tuple(families)}
    )
    review = review.model_copy(update={"index": check_index(room.files, room.spreadsheets())})
    playbook = load_playbook(engagement.playbook if engagement else None)
    if engagement is None:
        review = review.model_copy(update={"likely_target": likely_target(families)})
    else:
        backdrop = backdrop_of(room, engagement)
        review = _with_deal(review, room, backdrop, playbook, docket, as_of)
        review = _with_schedule(review, room, engagement)
    review = review.model_copy(
        update={"log": docket.log(), "notices": (*review.notices, *room.faults.notices)}
    )
    return review.model_copy(update={"queue": build_queue(review, playbook.watched())})


def advise_again(
    part: Review,
    stored: Stored,
    backdrop: Backdrop | None,
    playbook: Playbook,
    as_of: date,
    decisions: Sequence[Entry],
) -> Review:
    """The terms, dates, actions, flags and log that `advise` gives for a few families.

    `part` has those families as they were linked, and their files before any decision. Of the
    room's other files it needs only the paths, ids and statuses. `decisions` are those on the part.
    """
    docket = Docket(decisions, part.documents, stored)
    files, own = docket.documents(), {path for f in part.families for path in f.documents}
    room = Room([file for file in files if file.path in own], stored)
    families = _as_they_stand([_as_linked(f) for f in part.families], room, docket, as_of)
    part = part.model_copy(update={"documents": files, "families": tuple(families)})
    if backdrop:
        part = _with_deal(part, room, backdrop, playbook, docket, as_of)
    return part.model_copy(update={"log": docket.log()})


def backdrop_of(room: Room, engagement: Engagement) -> Backdrop:
    profile, (table, notices) = engagement.profile, choose_table(room, engagement)
    return Backdrop(profile, Group(profile, room).tiers, table, tuple(notices))


def _as_linked(family: Family) -> Family:
    members = tuple(member.model_copy(update={"mark": None}) for member in family.members)
    linked = ("id", "title", "contract_type", "parties", "documents", "missing", "lacks")
    return Family(members=members, **{name: getattr(family, name) for name in linked})


def _as_they_stand(
    linked: Sequence[Family], room: Room, docket: Docket, as_of: date
) -> list[Family]:
    return [
        room.faults.attempt("dates", family, lambda f: with_dates(f, room, as_of), family)
        for family in docket.terms_in_force([_in_force(family, room) for family in linked])
    ]


def _in_force(family: Family, room: Room) -> Family:
    cells = room.papers[family.documents[0]].file.provisions
    opened = {key: cell.model_copy(update={"settled": False}) for key, cell in cells.items()}
    as_signed = family.model_copy(update={"provisions": opened})
    return room.faults.attempt(
        "terms in force", family, lambda f: with_terms_in_force(f, room), as_signed
    )


def _with_deal(
    review: Review,
    room: Room,
    backdrop: Backdrop,
    playbook: Playbook,
    docket: Docket,
    as_of: date,
) -> Review:
    profile = backdrop.profile
    families = with_positions(review.families, room, profile, playbook.matrix, backdrop.tiers)
    families = docket.actions(families, profile.structure)
    review = review.model_copy(update={"notices": backdrop.notices})
    families, revenue = with_revenue(families, backdrop.table, profile, playbook)
    raised = raise_flags(families, room, profile, playbook, as_of)
    flags, dismissed = docket.flags(raised, families, profile.structure)
    deal = Deal(
        profile=Profile.model_validate(profile, from_attributes=True),
        playbook=playbook.name,
        materiality=materiality_in_words(profile, playbook),
        flags=flags,
        revenue=revenue,
    )
    return review.model_copy(
        update={"families": tuple(families), "deal": deal, "dismissed_flags": dismissed}
    )


def _with_schedule(review: Review, room: Room, engagement: Engagement) -> Review:
    limbs, theirs = draft_limbs(review.families, room), engagement.seller_list
    comparison = compare(theirs, review.families, limbs) if theirs else None
    schedule = Schedule(limbs=limbs, comparison=comparison)
    deal = review.deal and review.deal.model_copy(update={"schedule": schedule})
    return review.model_copy(update={"deal": deal})
