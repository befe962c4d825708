"""Compares a delivery with the one before it, which the store remembers."""

from dataclasses import replace

from veridict.deal.changes.comparison import compare
from veridict.deal.changes.standpoint import Standpoint, standpoint
from veridict.deal.engagement import Engagement
from veridict.jobs import fingerprints
from veridict.results.review import Review
from veridict.store import shapes
from veridict.store.matter import Matter


def take_stock(
    review: Review, matter: Matter, engagement: Engagement | None, key: str
) -> Standpoint:
    recipes = {(work.recipe.reader, work.recipe.analyser) for work in matter.all_work().values()}
    release = [fingerprints.presenter(), fingerprints.adviser(), *sorted(recipes)]
    panels = {stamp.origin.panel for stamp in matter.hearings.stamps().values()}
    settings = [review.max_error, *sorted(panels)]
    now = standpoint(
        review, engagement, fingerprints.digest(release), fingerprints.digest(settings)
    )
    if (last := matter.memos.get(shapes.DELIVERED)) is None:
        return replace(now, key=key)
    changes = last.changes if last.key == key else compare(last, now, review.log)
    return replace(now, key=key, changes=changes)
