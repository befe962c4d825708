"""A review at a glance: what the deliverables lead with, at a size that no room makes large."""

from veridict.reports.digest import Digest
from veridict.reports.glance.advice import advice_of
from veridict.reports.glance.coverage import coverage_of
from veridict.reports.glance.dates import calendar_of
from veridict.reports.glance.mentions import Mentions
from veridict.reports.glance.records import Glance
from veridict.reports.redflag.brief import Brief
from veridict.results.review import Review


def glance_at(review: Review) -> Glance:
    digest = Digest(review)
    brief, mentions = Brief(digest, review.deal) if review.deal else None, Mentions(digest)
    return Glance(
        advice=advice_of(brief, mentions) if brief else None,
        calendar=calendar_of(review, mentions),
        coverage=coverage_of(digest, brief),
    )
