"""What a phase needs before it starts, and must have made when it ends. Each yields what is not."""

from collections.abc import Iterator

from veridict.drafting.orchestrating.commission import Commission
from veridict.drafting.records.brief import MotionType
from veridict.drafting.records.progress import Artifacts

Missing = Iterator[str]


def has_sources(job: Commission, _: Artifacts) -> Missing:
    if job.unread and len(job.sources) == 1:
        yield "None of the documents could be read. " + " ".join(u.text for u in job.unread[:3])


def has_facts(job: Commission, made: Artifacts) -> Missing:
    if made.case is None or not (made.case.facts or job.room):
        yield "No fact was found. Add the documents that show what happened."
        return
    texts = {source.path: source.document.text for source in job.sources}
    for fact in made.case.facts:
        quotes = (texts.get(e.path, "")[e.start : e.end] == e.quote for e in fact.evidence)
        if not (fact.evidence and all(quotes)):
            yield f"Fact {fact.id} has no quote that stands in a source."
    if job.brief.motion_type is MotionType.DISMISS and not made.case.pleading:
        yield "A motion to dismiss answers a complaint. Add the complaint to the documents."


def has_issues(job: Commission, made: Artifacts) -> Missing:
    issues = made.framing.issues if made.framing else ()
    if not issues and not job.brief.document_type.is_from_room:
        titles = sorted(claim.title.lower() for claim in job.packs.claims.values())
        yield (
            "The facts suggest no claim that a pack covers. Add one to the claims "
            f"({', '.join(titles)}), or have a pack added for it."
        )
    yield from (f"{issue.title} has no elements." for issue in issues if not issue.elements)


def has_research(_: Commission, made: Artifacts) -> Missing:
    """A search that found nothing passes. No search does not."""
    if made.research is None or (
        made.framing and made.framing.issues and not made.research.searches
    ):
        yield "No search for controlling or contrary authority was recorded."
        return
    for authority in made.research.authorities:
        if not (authority.cite and authority.holding):
            yield f"An authority on {authority.issue} lacks its citation or its rule."


def has_analysis(_: Commission, made: Artifacts) -> Missing:
    if not (made.analysis and made.framing and made.case):
        yield "The law has not been applied to the facts."
        return
    rows = {applied.issue.key: applied.rows for applied in made.analysis.issues}
    facts = {fact.id for fact in made.case.facts}
    for issue in made.framing.issues:
        if len(rows.get(issue.key, ())) < len(issue.elements):
            yield f"Not every element of {issue.title} was set against the evidence."
        if any(not facts.issuperset(row.facts) for row in rows.get(issue.key, ())):
            yield f"The evidence for {issue.title} names a fact that was not found."


def has_strategy(_: Commission, made: Artifacts) -> Missing:
    strategy = made.strategy
    if not (strategy and strategy.recommended_actions and strategy.client_safe_summary.strip()):
        yield "There is no recommended action, or no summary for the client."


def has_document(_: Commission, made: Artifacts) -> Missing:
    if made.assembly is None or not made.assembly.composed.paper.full_text.strip():
        yield "No document was written."
    else:
        yield from made.assembly.checked.breaches
