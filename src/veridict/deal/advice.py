"""The steps from reviewed documents to families and advice, in order."""

from collections.abc import Sequence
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
from veridict.deal.queue import build_queue
from veridict.deal.revenue import choose_table, materiality_in_words, with_revenue
from veridict.deal.room import Room, Stored
from veridict.results.deal import Deal, Profile
from veridict.results.families import Family
from veridict.results.lists import Schedule
from veridict.results.review import Review


def advise(
    review: Review,
    stored: Stored,
    engagement: Engagement | None,
    as_of: date,
    decisions: Sequence[Entry] = (),
) -> Review:
    docket = Docket(decisions, review.documents, stored)
    room = Room(docket.documents(), stored)
    families = [_in_force(family, room) for family in link_families(room, docket.fixes())]
    families = [
        room.faults.attempt("dates", family, lambda f: with_dates(f, room, as_of), family)
        for family in docket.terms_in_force(families)
    ]
    review = review.model_copy(
        update={"documents": room.files, "as_of": as_of, "families": tuple(families)}
    )
    review = review.model_copy(update={"index": check_index(room.files, room.spreadsheets())})
    playbook = load_playbook(engagement.playbook if engagement else None)
    if engagement is None:
        review = review.model_copy(update={"likely_target": likely_target(families)})
    else:
        review = _with_deal(review, room, engagement, playbook, docket, as_of)
    review = review.model_copy(
        update={"log": docket.log(), "notices": (*review.notices, *room.faults.notices)}
    )
    return review.model_copy(update={"queue": build_queue(review, playbook.watched())})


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
    engagement: Engagement,
    playbook: Playbook,
    docket: Docket,
    as_of: date,
) -> Review:
    profile = engagement.profile
    families = with_positions(review.families, room, profile, playbook.matrix)
    families = docket.actions(families, profile.structure)
    table, notices = choose_table(room, engagement)
    review = review.model_copy(update={"notices": tuple(notices)})
    families, revenue = with_revenue(families, table, profile, playbook)
    raised = raise_flags(families, room, profile, playbook, as_of)
    flags, dismissed = docket.flags(raised, families, profile.structure)
    limbs, theirs = draft_limbs(families, room), engagement.seller_list
    deal = Deal(
        profile=Profile.model_validate(profile, from_attributes=True),
        playbook=playbook.name,
        materiality=materiality_in_words(profile, playbook),
        flags=flags,
        revenue=revenue,
        schedule=Schedule(
            limbs=limbs, comparison=compare(theirs, families, limbs) if theirs else None
        ),
    )
    return review.model_copy(
        update={"families": tuple(families), "deal": deal, "dismissed_flags": dismissed}
    )
