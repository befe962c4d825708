"""The steps from reviewed documents to families and advice, in order."""

from datetime import date

from veridict.deal.dates import with_dates
from veridict.deal.engagement import Engagement
from veridict.deal.families import link_families
from veridict.deal.flags import raise_flags
from veridict.deal.force import with_terms_in_force
from veridict.deal.playbook import load_playbook
from veridict.deal.positions import likely_target, with_positions
from veridict.deal.revenue import with_revenue
from veridict.deal.room import Room, Stored
from veridict.results.deal import Deal, Profile
from veridict.results.review import Review


def advise(review: Review, stored: Stored, engagement: Engagement | None, as_of: date) -> Review:
    room = Room(review.documents, stored)
    families = [with_terms_in_force(family, room) for family in link_families(room)]
    families = [with_dates(family, room, as_of) for family in families]
    if engagement is None:
        target = likely_target(families)
        return review.model_copy(
            update={"as_of": as_of, "families": tuple(families), "likely_target": target}
        )
    profile, playbook = engagement.profile, load_playbook(engagement.playbook)
    families = with_positions(families, room, profile, playbook.matrix)
    families, revenue = with_revenue(families, room, engagement, playbook)
    deal = Deal(
        profile=Profile.model_validate(profile, from_attributes=True),
        playbook=playbook.name,
        flags=raise_flags(families, room, profile, playbook, as_of),
        revenue=revenue,
    )
    return review.model_copy(update={"as_of": as_of, "families": tuple(families), "deal": deal})
