"""From the baseline to the finished review, for a workspace and a server alike."""

from collections.abc import Callable

from veridict.deal.advice import advise
from veridict.deal.audit.certifying import with_audit
from veridict.deal.changes.standpoint import Standpoint
from veridict.deal.lists.register import Register
from veridict.deal.lists.requests import with_requests
from veridict.jobs.changes import take_stock
from veridict.jobs.choices import Choices
from veridict.jobs.progress import Listener, Phase, Progress
from veridict.results.review import Review
from veridict.store import shapes
from veridict.store.matter import Matter


def advised(
    baseline: Review,
    matter: Matter,
    choices: Choices,
    key: str,
    rerate: Callable[[Review], Review],
    listener: Listener,
) -> tuple[Review, Standpoint]:
    """`rerate` brings the risk of contracts into line with the decisions on them.

    Keep the standpoint as `shapes.DELIVERED` once the review is in its readers' hands.
    """
    decisions, columns = list(choices.decisions), choices.columns
    on_advice = [entry for entry in decisions if not entry.column]
    neutral = with_audit(baseline, choices.audit)
    review = advise(neutral, matter, choices.engagement, choices.as_of, on_advice)
    if columns or on_advice != decisions:
        from veridict.answers.columns.filling import with_columns
        from veridict.jobs.shortlists import StoredShortlists

        shortlists = StoredShortlists(matter, columns, choices.filler, listener)
        review = with_columns(review, matter, [*columns.values()], decisions, shortlists)
        listener(Progress(Phase.WRITING))
    if decisions:
        review = rerate(review)
    register = matter.memos.get(shapes.REQUESTS) or Register()
    review, register = with_requests(review, register, choices.as_of)
    matter.memos.put(shapes.REQUESTS, register)
    stock = take_stock(review, matter, choices.engagement, key)
    return review.model_copy(update={"changes": stock.changes}), stock
